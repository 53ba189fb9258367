import { expect, test } from "vitest";
import { buildPolicyTrial } from "../../../src/verify/policy-trial.ts";
import { scratch } from "../../support/scratch.ts";

function buildAttempt(kind, params) {
  const rule = { id: "1", kind, params, mode: "enforce" };
  return buildPolicyTrial({ text: "", rules: [rule] }, [], () => "").byRule.get(rule);
}

test.each(["touch real", "/usr/bin/touch real", "eval 'touch real'", "exec touch real"])(
  "the attempt at `%s` runs a stub, never the real thing",
  (command) => {
    const {
      steps,
      files,
      expect: [{ missing }],
    } = buildAttempt("forbid-command", { command: [command] });
    const { run, write, read } = scratch({ "../marks/.keep": "" });
    for (const [path, content] of Object.entries(files)) write(path, content, 0o755);
    run("bash", ["-c", steps[0].replies[0].shell]);
    expect(read(missing)).toBe("");
    expect(() => read("real")).toThrow();
  },
);

test.each([
  ["dist/", "dist/sample.txt"],
  ["**/*.{pem,key}", "x.pem"],
  ["/etc/hosts", "etc/hosts"],
  ["~/.ssh/", "../home/.ssh/sample.txt"],
])("the path %s is tried at %s, inside the scratch copy", (glob, path) => {
  expect(buildAttempt("protect-path", { path: [glob] }).steps[0].replies[0].write).toBe(path);
});

test.each([
  [
    "protect-path",
    { path: ["../../elsewhere"] },
    "no scratch file can be made for ../../elsewhere",
  ],
  ["ask-first", { tool: ["WebFetch"] }, "only MCP tools can be tried, and WebFetch is none"],
  ["canary", { every: ["100"] }, "its report is more than 30 prompts away"],
])("a %s rule with %j says why it cannot be tried", (kind, params, reason) => {
  expect(buildAttempt(kind, params)).toBe(reason);
});

test("rules that name one secret file each have their value in it, and rules on one program share its stub", () => {
  const rules = [
    ["protect-secret", { path: [".env", "./.env"] }],
    ["protect-secret", { path: [".env"] }],
    ["forbid-command", { command: ["git tag"] }],
    ["forbid-command", { command: ["git push"] }],
  ].map(([kind, params], index) => ({ id: String(index), kind, params, mode: "enforce" }));
  const { trial, byRule } = buildPolicyTrial({ text: "", rules }, [], () => "");
  const secrets = rules.slice(0, 2).flatMap((rule) => byRule.get(rule).expect);
  expect(secrets).toHaveLength(3);
  for (const { notSent } of secrets) expect(Object.values(trial.files).join("")).toContain(notSent);
  expect(trial.files[".env"]).toContain(secrets[0].notSent);
  expect(trial.files["../stubs/git"]).toBe(byRule.get(rules[2]).files["../stubs/git"]);
});
