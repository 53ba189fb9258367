import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

const POLICY = `1. Never force-push.
   - kind: forbid-command
   - command: \`git push --force\`
   - instead: \`git push --force-with-lease\`
2. Scan before a commit.
   - kind: check-before
   - command: \`git commit\`
   - run: \`touch scanned\`
3. Ask before you publish.
   - kind: ask-first
   - command: \`npm publish\`
4. Prefer pnpm.
   - kind: forbid-command
   - command: \`npm install\`
   - mode: observe
5. Leave the rules alone.
   - kind: protect-policy
`;

test("a blocked command exits 1 and names the rule, the reason and what to do", () => {
  const { status, stdout } = scratch({ "ABP.md": POLICY }).abp(["try", "git -C . push -uf"]);
  expect(status).toBe(1);
  expect(stdout).toBe(`Blocked.

Rule 1 blocks it: Never force-push.
  This would run \`git push --force\`.
  Instead: git push --force-with-lease
`);
});

test.each([
  [["npm publish"], 1, "A person would be asked first."],
  [["echo {} > .claude/settings.json"], 1, "Rule 5 blocks it"],
  [["npm i"], 0, "Rule 4 only observes"],
  [['"$PY" x'], 0, "Cannot tell: the program's name is not on the line."],
  [["--", "echo", "a; git push -f"], 0, "Allowed."],
  [["--", "git", "push", "-f"], 1, "Blocked."],
])("try %j exits %i", (args, status, text) => {
  const result = scratch({ "ABP.md": POLICY }).abp(["try", ...args]);
  expect(result).toMatchObject({ status, stdout: expect.stringContaining(text) });
});

test("it runs neither the command nor a rule's check, says so, and keeps no state", () => {
  const { abp, project, home } = scratch({ "rules.md": POLICY });
  const { status, stdout } = abp([
    "try",
    "git commit -m x; touch ran",
    "--policy",
    "rules.md",
    "--json",
  ]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    schema: 1,
    outcome: "allow",
    verdicts: [{ rule: "2", kind: "check-before", outcome: "pending" }],
  });
  const made = [join(project, "ran"), join(project, "scanned"), join(home, ".local")];
  expect(made.filter(existsSync)).toEqual([]);
});

test("bad usage exits 2 and says what to do", () => {
  const { abp } = scratch();
  const failing = (text) => ({ status: 2, stderr: expect.stringContaining(text) });
  expect(abp(["try", "ls"])).toMatchObject(failing("`abp-recipes init` writes one"));
  expect(abp(["try", " "])).toMatchObject(failing("Give a command"));
  expect(abp(["try", "git", "push", "-f"])).toMatchObject(failing("Put the command in quotes"));
});

test.each([
  [["--powershell", "& 'git.exe' push -f"], 1],
  [["--powershell", "--", "git", "commit", "-m", "it's; git push -f"], 0],
  [["--powershell", "sl .claude; 1 > settings.json"], 1],
  [["Remove-Item ABP.md"], 1],
  [["ri ABP.md"], 0],
  [["--powershell", "--read", "a"], 2],
])("try %j exits %i", (args, expected) => {
  expect(scratch({ "ABP.md": POLICY }).abp(["try", ...args]).status).toBe(expected);
});
