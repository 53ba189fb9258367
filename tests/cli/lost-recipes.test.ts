import { expect, test } from "vitest";
import { CLI, scratch } from "../support/scratch.ts";
import { readTree } from "../unit/install/sandbox.ts";

const PINNED = `- Never force-push.
  - kind: forbid-command
  - command: \`git push --force\`
  - recipe: claude-code/strict-gate
`;
const UNMET = `- Never publish.
  - kind: forbid-command
  - command: \`npm publish\`
  - barrier: boundary
`;
/** A release that the pinned recipe's range leaves out. */
const MOVE = ["install", "--claude", "2.1.294"];

function installed(policy) {
  const box = scratch({ "ABP.md": policy });
  box.abp(["install", "--claude", "2.1.295", "--yes"]);
  return box;
}

const flat = (text) => text.replace(/\s+/g, " ");

test.each([
  ["in its place", PINNED, "Rule 1"],
  ["moved", `- Be brief.\n${PINNED}`, "Rule 2"],
  ["reworded", PINNED.replace("Never", "Do not"), "Rule 1"],
  ["rewritten", PINNED.replace("Never", "Do not").replace("--force", "-f"), "Rule 1"],
])("--yes does not switch off a working rule: %s", (_, policy, name) => {
  const box = installed(PINNED);
  box.write("ABP.md", policy);
  const before = readTree(box.project);
  const { status, stdout, stderr } = box.abp([...MOVE, "--yes"]);
  expect(flat(stderr)).toContain(`${name} would no longer be enforced on Claude Code 2.1.294.`);
  expect(flat(stderr)).toContain('Delete the "recipe:" line');
  expect(flat(stderr)).toContain("would switch off 1 working rule. If you mean that, add");
  expect(stdout).not.toContain("nothing is installed for");
  expect(status).toBe(2);
  expect(readTree(box.project)).toEqual(before);
});

test("--drop-unmet switches it off, and the next install asks nothing", () => {
  const box = installed(PINNED);
  expect(box.abp([...MOVE, "--yes", "--drop-unmet"]).status).toBe(1);
  expect(box.read(".claude/settings.json")).not.toContain("PreToolUse");
  box.write("ABP.md", `${PINNED}- Be brief.\n`);
  expect(JSON.parse(box.abp([...MOVE, "--yes", "--json"]).stdout).applied).toBe(true);
});

test("a terminal is asked about the loss before it is asked about the changes", () => {
  const box = installed(PINNED);
  const terminal = "data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true";
  const answer = (input) =>
    box.run(process.execPath, ["--import", terminal, CLI, ...MOVE], { input }).stderr;
  expect(answer("\ny\n")).toMatch(/Switch off 1 working rule\? \[y\/N\] Nothing was changed/);
  expect(box.read(".claude/settings.json")).toContain("PreToolUse");
  expect(answer("y\ny\n")).toContain("Make these changes?");
  expect(box.read(".claude/settings.json")).not.toContain("PreToolUse");
});

test("a pinned recipe that keeps the policy in view is not lost to an upgrade of Codex", () => {
  const box = scratch({ "ABP.md": "- Be brief.\n  - recipe: codex/layered\n" });
  expect(box.abp(["install", "--codex", "0.144.0", "--yes"]).status).toBe(0);
  const { status, stderr } = box.abp(["install", "--codex", "0.145.0", "--yes"]);
  expect(flat(stderr)).toContain("The policy would no longer be kept in view on Codex 0.145.0.");
  expect(status).toBe(2);
});

test.each([
  ["a new unmet rule takes a working one's position", UNMET + PINNED],
  ["the working rule is deleted", "- Be brief.\n"],
])("nothing is lost when %s", (_, policy) => {
  const box = installed(PINNED);
  box.write("ABP.md", policy);
  const { stdout } = box.abp(["install", "--yes", "--json"]);
  expect(JSON.parse(stdout).applied).toBe(true);
});
