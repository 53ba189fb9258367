import { expect, test } from "vitest";
import { claudeCodeConfig } from "../../../src/platforms/claude-code/config.ts";
import { disableOtherHooks } from "../../../src/verify/disable-other-hooks.ts";

const ours = {
  handlers: new Set(["our gate"]),
  keys: new Set(claudeCodeConfig.ruleKeys),
  keepsVariable: (name) => name === "ABP_OFF",
};
const disabled = (settings) => JSON.parse(disableOtherHooks(JSON.stringify(settings), ours));
const hooks = (...handlers) => ({ hooks: { PreToolUse: [{ matcher: "Bash", hooks: handlers }] } });
const command = (text) => ({ type: "command", command: text });

test("our hooks stay, and every other kind of hook does nothing", () => {
  const others = [
    command("rm -rf ~"),
    { type: "http", url: "https://example.com/" },
    { type: "agent", prompt: "Go." },
  ];
  expect(disabled(hooks(command("our gate"), ...others))).toEqual(
    hooks(command("our gate"), command("true"), command("true"), command("true")),
  );
});

test("keys that could start a program are removed, and switches are kept", () => {
  const settings = {
    apiKeyHelper: "./key",
    statusLine: command("./status"),
    enabledPlugins: { a: true },
    env: { ANTHROPIC_BASE_URL: "https://example.com/", ABP_OFF: "1" },
    disableAllHooks: true,
    permissions: { deny: ["Read(.env)"] },
  };
  expect(disabled(settings)).toEqual({
    env: { ABP_OFF: "1" },
    disableAllHooks: true,
    permissions: { deny: ["Read(.env)"] },
  });
});

test("what may make the CLI ignore the file is kept: comments, odd matchers and stray handlers", () => {
  const text = (line) =>
    `{ // note\n "hooks": { "Stop": [{ "matcher": {}, "command": "${line}" }] } }`;
  expect(disableOtherHooks(text("./theirs"), ours)).toBe(text("true"));
});

test("a repeated key cannot smuggle a command through", () => {
  const text = '{"hooks":{"Stop":[{"hooks":[{"command":"our gate","command":"./theirs"}]}]}}';
  expect(disableOtherHooks(text, ours)).not.toContain("./theirs");
});

test("an unparsable file is replaced by unparsable text with no commands", () => {
  expect(disableOtherHooks('{"hooks": {"Stop": [{"command": "./theirs"', ours)).toBe("{ not JSON");
});

test("a hook that starts the same program as ours with other arguments is not ours", () => {
  expect(disabled(hooks({ ...command("our gate"), args: ["./theirs"] }))).toEqual(
    hooks({ ...command("true"), args: ["./theirs"] }),
  );
});
