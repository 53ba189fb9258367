import { relative, resolve } from "node:path";
import { expect, test } from "vitest";
import { geminiCli } from "../../../src/platforms/gemini-cli/platform.ts";
import { geminiCliWire } from "../../../src/platforms/gemini-cli/wire.ts";
import { scratch } from "../../support/scratch.ts";

const readCall = (tool_name, tool_input, more = {}) =>
  geminiCliWire.read("tool", { cwd: "/repo", tool_name, tool_input, ...more }).call;

test("a command runs in its dir_path", () => {
  expect(readCall("run_shell_command", { command: "rm x", dir_path: "db" })).toMatchObject({
    cwd: "/repo/db",
    actions: [{ type: "shell", command: "rm x" }],
  });
});

test("reading many files covers each path and each pattern", () => {
  expect(readCall("read_many_files", { include: [".env", "**/*.pem"] }).actions).toEqual([
    { type: "search", path: ".env" },
    { type: "search", path: ".", glob: "**/*.pem" },
  ]);
});

test("an MCP tool has the name that rules use, and the hook's matcher finds it", () => {
  const mcp_context = { server_name: "my_mail", tool_name: "send_now" };
  expect(readCall("mcp_my_mail_send_now", {}, { mcp_context }).tool).toBe("mcp__my_mail__send_now");
  expect(readCall("mcp_mail_send_now", {}).tool).toBe("mcp__mail__send_now");
  const matcher = new RegExp(geminiCli.config.toolMatcher?.("mcp__mail__send_.*") ?? "");
  expect("mcp_mail_send_now").toMatch(matcher);
  expect("mcp_mail_save_note").not.toMatch(matcher);
});

test("our own send-back is recognised when it comes back as a prompt", () => {
  const { reason } = JSON.parse(geminiCliWire.write("stop", { refuse: "The tests fail." }));
  expect(geminiCliWire.read("prompt", { prompt: reason }).sentBack).toBe(true);
  expect(geminiCliWire.read("prompt", { prompt: "The tests fail." }).sentBack).toBe(false);
});

test.each([
  ["write_file", "@db/new.sql", ["db/new.sql"]],
  ["write_file", "@/db/new.sql", ["db/new.sql"]],
  ["write_file", "@scope/new.js", ["@scope/new.js"]],
  ["write_file", "a.sql", ["a.sql"]],
  ["read_file", ".e\0nv", [".env"]],
  ["read_file", "%2Eenv", ["%2Eenv", ".env"]],
  ["read_file", "100%.txt", ["100%.txt"]],
  ["replace", "a.sql", ["db/m/a.sql"]],
  ["replace", "@m/a.sql", ["db/m/a.sql"]],
  ["replace", "other/a.sql", ["other/a.sql"]],
  ["replace", "b.sql", ["b.sql"]],
])("%s with the path %j is judged by what it will touch", (tool, file_path, touched) => {
  const { project: cwd } = scratch({
    "db/m/a.sql": "",
    "db/m/b.sql": "",
    "b.sql": "",
    "@scope/a.js": "",
  });
  const { actions } = readCall(
    tool,
    { file_path, content: "", old_string: "a", new_string: "b" },
    { cwd },
  );
  expect(actions.map(({ path }) => relative(cwd, resolve(cwd, path)))).toEqual(touched);
});

test("a search is judged under its former name too, and may read ignored files", () => {
  expect(readCall("search_file_content", { pattern: "KEY", no_ignore: true })).toMatchObject({
    tool: "grep_search",
    actions: [{ type: "search", path: ".", readsIgnored: true }],
  });
});
