import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, scratch } from "../support/scratch.ts";

test("writes a starter at the project's root, and never overwrites", () => {
  const box = scratch({ "src/a.ts": "" });
  expect(box.abp(["init"], { cwd: join(box.project, "src") }).status).toBe(0);
  expect(box.read("ABP.md")).toContain("- kind: forbid-command");

  box.write("ABP.md", "- Mine.");
  expect(box.abp(["init"])).toMatchObject({
    status: 2,
    stderr: "error: ABP.md: This exists already, and init never overwrites. Edit it, or move it.\n",
  });
  expect(box.read("ABP.md")).toBe("- Mine.");
});

test("lifts hard rules through an import, and says what it left as prose", () => {
  const box = scratch({
    "CLAUDE.md": "@AGENTS.md\r\n",
    "AGENTS.md": "# App\n\n- It is a shop.\n- Use pnpm, not npm.\n- Always write a test.\n",
  });
  const { status, stdout } = box.abp(["init", "--from", "CLAUDE.md"]);
  expect(status).toBe(0);
  expect(stdout).toContain("not enforced:\n   2. Always write a test.");
  expect(stdout).toContain("Wrote ABP.md from CLAUDE.md, 2 rules: 1 enforced, 1 left as prose.");
  expect(box.read("ABP.md").split("\n\n")[2]).toBe(`1. Use pnpm, not npm.
   - kind: forbid-command
   - command: \`npm\`
   - instead: \`pnpm\`
2. Always write a test.
`);
});

test.each([
  ["missing.md", "error: missing.md: No such file."],
  ["CLAUDE.md", "error: CLAUDE.md: No hard rules"],
])("writes nothing from %s", (file, message) => {
  const box = scratch({ "CLAUDE.md": "It is a shop." });
  const { status, stderr } = box.abp(["init", "--from", file]);
  expect([status, existsSync(join(box.project, "ABP.md"))]).toEqual([2, false]);
  expect(stderr).toContain(message);
});

test("install notes nothing for the starter, and notes a path that matches nothing", () => {
  const box = scratch();
  box.abp(["init"]);
  const warnings = () =>
    JSON.parse(box.abp(["install", "--claude", "2.1.358", "--dry-run", "--json"]).stdout).warnings;
  expect(warnings().filter((text) => text.startsWith("ABP.md"))).toEqual([]);
  box.write("ABP.md", "- Words.\n  - kind: protect-path\n  - path: `gone/`\n");
  expect(warnings()).toContainEqual(
    expect.stringContaining('ABP.md:1: In rule 1, "gone/" matches no'),
  );
});

const INSTRUCTIONS =
  "- Never force-push.\n- Do not edit `dist/`.\n- Never run `make clean`.\n- Always be brief.\n";

test("--observe lifts rules that only count", () => {
  const box = scratch({ "CLAUDE.md": INSTRUCTIONS });
  const { counts } = JSON.parse(
    box.abp(["init", "--from", "CLAUDE.md", "--observe", "--json"]).stdout,
  );
  expect(counts).toMatchObject({ enforced: 0, observed: 3, "in-view": 1 });
  expect(box.read("ABP.md").match(/mode: observe/g)).toHaveLength(3);
});

test("takes the lock file, the scripts and the suitable packs from the repository", () => {
  const box = scratch({
    "CLAUDE.md": "- Never edit the lock file.\n- Run the tests before committing.\n",
    "package.json": '{ "scripts": { "test": "vitest" } }',
    "yarn.lock": "",
  });
  const { rules, suggestedPacks } = JSON.parse(
    box.abp(["init", "--from", "CLAUDE.md", "--json"]).stdout,
  );
  expect(rules.map(({ params }) => params)).toEqual([
    { path: ["yarn.lock"], "written-by": ["yarn"] },
    { command: ["git commit"], run: ["yarn run test"] },
  ]);
  expect(suggestedPacks).toEqual([
    "destructive-files",
    "git-safety",
    "lock-files",
    "publishing",
    "secrets",
  ]);
});

test("with a policy there, shows what it would add, and adds it once with consent", () => {
  const mine =
    "- No forced pushes.\r\n  - kind: forbid-command\r\n  - command: `git push --force`\r\n";
  const box = scratch({ "CLAUDE.md": INSTRUCTIONS, "ABP.md": mine });
  const shown = box.abp(["init", "--from", "CLAUDE.md"]);
  expect([shown.status, box.read("ABP.md")]).toEqual([2, mine]);
  expect(shown.stdout).toContain("2. Do not edit `dist/`.");
  expect(shown.stdout).not.toContain("force-push");

  expect(box.abp(["init", "--from", "CLAUDE.md", "--yes"]).status).toBe(0);
  const added = box.read("ABP.md");
  expect(added).toContain(`${mine}\r\n## From \`CLAUDE.md\`\r\n\r\n- Do not edit \`dist/\`.\r\n`);
  expect(box.abp(["init", "--from", "CLAUDE.md", "--yes"]).stdout).toContain("Nothing to add");
  expect(box.read("ABP.md")).toBe(added);
});

test("a lifted rule that was corrected by hand is not added again", () => {
  const box = scratch({ "CLAUDE.md": "- Never run `git tag`.\n" });
  box.abp(["init", "--from", "CLAUDE.md"]);
  box.write("ABP.md", `${box.read("ABP.md")}   - except: \`git tag --list\`\n`);
  expect(box.abp(["init", "--from", "CLAUDE.md", "--yes"]).stdout).toContain("Nothing to add");
});

function inTerminal(box, answers) {
  const terminal = "data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true";
  const args = ["--import", terminal, CLI, "init", "--from", "CLAUDE.md"];
  return box.run(process.execPath, args, { input: answers.map((each) => `${each}\n`).join("") });
}

test("in a terminal, offers each rule, the packs and the install", () => {
  const box = scratch({ "CLAUDE.md": INSTRUCTIONS });
  box.write(join(box.bin, "claude"), "#!/bin/sh\necho 2.1.358\n", 0o755);
  const [rules, packs, install] = [
    ["", "what?", "O", "skip"],
    ["n", "n", "y"],
    ["", "y"],
  ];
  expect(inTerminal(box, [...rules, ...packs, ...install]).status).toBe(0);
  const installed = JSON.parse(box.read(".abp/rules.json")).policy.rules;
  expect(installed.slice(0, 4).map(({ kind, mode }) => `${kind} ${mode}`)).toEqual([
    "forbid-command enforce",
    "protect-path observe",
    "keep-in-view enforce",
    "protect-secret enforce",
  ]);
});

test("in a terminal, writes nothing if the input ends among the rules", () => {
  const box = scratch({ "CLAUDE.md": INSTRUCTIONS });
  expect([inTerminal(box, ["e"]).status, existsSync(join(box.project, "ABP.md"))]).toEqual([
    2,
    false,
  ]);
});
