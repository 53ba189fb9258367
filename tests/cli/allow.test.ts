import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { forbid, project } from "../support/installed.ts";
import { rule, shimmed } from "../support/shimmed.ts";

function installed(files) {
  const box = project(files);
  box.install();
  return box;
}
const passes = (box, ...commands) => commands.map((command) => box.gate(command) === "allow");

test("a refusal names allow, and after it exactly one call passes", () => {
  const box = installed();
  expect(box.gate("git tag a")).toContain("abp-recipes allow 1");
  expect(box.abp(["allow", "1"]).stdout).toContain("Rule 1 lets one call through");
  expect(passes(box, "ls", "git tag a", "git tag b")).toEqual([true, true, false]);
});

test("of several calls that race for one allowance, one passes", async () => {
  const box = installed();
  box.abp(["allow", "1"]);
  const input = JSON.stringify({
    session_id: "s",
    cwd: box.project,
    tool_name: "Bash",
    tool_input: { command: "git tag a" },
  });
  const options = { cwd: box.project, env: { ...box.env, CLAUDE_PROJECT_DIR: box.project } };
  const race = () =>
    new Promise((done) => {
      execFile("/bin/sh", ["-c", box.hookLine("PreToolUse")], options, (_, stdout) =>
        done(stdout),
      ).stdin.end(input);
    });
  const replies = await Promise.all(Array.from({ length: 8 }, race));
  expect(replies.filter((reply) => reply.includes('"deny"'))).toHaveLength(7);
});

test("--for lets every call through, and can be listed and withdrawn", () => {
  const box = installed();
  box.abp(["allow", "1", "--for", "30m"]);
  expect(passes(box, "git tag a", "git tag b")).toEqual([true, true]);
  expect(JSON.parse(box.abp(["allow", "--list", "--json"]).stdout).allowances).toMatchObject([
    { rule: "1", once: false },
  ]);
  expect(box.abp(["allow", "1", "--withdraw"]).stdout).toBe("No rule lets a call through.\n");
  expect(passes(box, "git tag c")).toEqual([false]);
  const [{ counts }] = JSON.parse(box.abp(["log", "--json"]).stdout).rules;
  expect(counts).toEqual({ granted: 1, allowed: 2, withdrawn: 1, refused: 1 });
});

test("an allowance runs out", () => {
  const box = installed();
  box.abp(["allow", "1", "--for", "30m"]);
  const folder = join(box.home, ".local/state/abp-recipes/gates/allowances");
  const file = join(folder, readdirSync(folder)[0]);
  box.write(file, JSON.stringify({ ...JSON.parse(box.read(file)), until: "2020-01-01T00:00:00Z" }));
  expect(passes(box, "git tag a")).toEqual([false]);
});

test("a call that another rule or check refuses does not use the allowance", () => {
  const check =
    "- Scan.\n  - kind: check-before\n  - command: `git tag risky`\n  - run: `test -f ok`\n";
  const box = installed({ "ABP.md": forbid("git tag") + forbid("git push") + check });
  box.abp(["allow", "1"]);
  expect(passes(box, "git tag a && git push", "git tag risky", "git tag a")).toEqual([
    false,
    false,
    true,
  ]);
});

test("an allowance is for this project's rule as it now reads", () => {
  const [box, other] = [installed(), installed()];
  box.abp(["allow", "1"]);
  expect(other.gate("git tag a", { env: { HOME: box.home } })).toContain("deny");
  box.write("ABP.md", forbid("git push") + forbid("git tag"));
  box.install();
  expect(passes(box, "git push", "git tag a")).toEqual([false, false]);
});

test("the agent cannot allow, through the gate or from its shell", () => {
  const box = installed();
  expect(box.gate("env -u CLAUDECODE npx abp-recipes allow 1")).toContain("only a person");
  expect(passes(box, "abp-recipes allow --list", "echo abp-recipes allow 1")).toEqual([true, true]);
  for (const variable of ["CLAUDECODE", "CODEX_THREAD_ID", "GEMINI_CLI"]) {
    expect(box.abp(["allow", "1"], { env: { [variable]: "1" } })).toMatchObject({ status: 2 });
  }
  expect(passes(box, "git tag a")).toEqual([false]);
});

test("a managed rule cannot be allowed", () => {
  const box = project();
  box.abp([
    "install",
    "--yes",
    "--claude",
    "2.1.358",
    "--scope",
    "managed",
    "--out",
    box.env.ABP_MANAGED_ROOT,
  ]);
  expect(box.abp(["allow", "1"]).stderr).toContain("Rule 1 is managed");
});

test.each([
  [["9"], 'Unknown installed rule "9"'],
  [["2"], "Rule 2 stops nothing"],
  [["1", "--for", "30"], "--for takes a time with its unit"],
  [["1", "--for", "2d"], "at most 24h"],
  [[], "Name the rule"],
])("allow %j is refused", (args, message) => {
  const { status, stderr } = installed({ "ABP.md": `${forbid("git tag")}- Be brief.\n` }).abp([
    "allow",
    ...args,
  ]);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
});

test("one allowance covers the gate and the shim, on the line or in a script", () => {
  const policy =
    rule("No tags.", "forbid-command", "command: `git tag`") +
    rule("Not on main.", "protect-branch", "branch: main");
  const box = shimmed(policy, { release: 'git tag "$1"' });
  for (const command of ["git tag line", "./release script"]) {
    box.abp(["allow", "1"]);
    box.call(command);
    box.call("./release again");
  }
  expect(box.tags()).toEqual(["line", "script"]);

  box.abp(["allow", "2"]);
  for (const message of ["First", "Second"]) box.call(`git commit --allow-empty -m ${message}`);
  expect(box.lastCommit()).toBe("First");
});

test("in mode: ask, a person's yes holds for the shim too", () => {
  const box = shimmed(rule("Not on main.", "protect-branch", "branch: main", "mode: ask"));
  expect(box.call("git commit --allow-empty -m Agreed", { person: "allows" }).gate).toBe("ask");
  expect(box.lastCommit()).toBe("Agreed");
});
