import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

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
  expect(box.read("ABP.md").split("\n\n")[2]).toBe(`1. Use pnpm, not npm.
   - kind: forbid-command
   - command: \`npm\`
   - instead: \`pnpm\`
   - mode: observe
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
