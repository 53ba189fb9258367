import { join } from "node:path";
import { expect, test } from "vitest";
import { forbid, project } from "../support/installed.ts";

const POLICY = `${forbid("git tag")}- Keep secrets.\n  - kind: protect-secret\n  - path: \`.env\`\n`;

function installOn(box, version, ...flags) {
  box.write(join(box.bin, "claude"), `#!/bin/sh\necho ${version}\n`, 0o755);
  return JSON.parse(box.abp(["install", "--yes", "--json", ...flags]).stdout);
}
const lockedTarget = (box) => JSON.parse(box.read(".abp/lock.json")).targets[0];

test("teammates on different releases make the same install, with all that the newest release can do", () => {
  const [older, newer, named] = [0, 1, 2].map(() => project({ "ABP.md": POLICY }));
  installOn(older, "2.1.290");
  installOn(newer, "2.1.358");
  named.install();
  expect(lockedTarget(older).version).toBe(">=2.1.285");
  expect(older.read(".abp/lock.json")).toBe(newer.read(".abp/lock.json"));
  expect(older.read(".claude/settings.json")).toBe(named.read(".claude/settings.json"));
  expect(older.read(".claude/settings.json")).toContain('"onFailure": "block"');
  expect(installOn(older, "2.1.358").changes).toEqual([]);
  expect(older.abp(["install"]).stdout).toContain("Claude Code 2.1.285 and later");
});

test.each(["2.1.290", "2.1.358"])(
  "doctor finds nothing wrong with that install on %s",
  (version) => {
    const box = project({ "ABP.md": POLICY });
    installOn(box, version);
    const { findings } = JSON.parse(box.abp(["doctor", "--json"]).stdout);
    expect(findings.filter(({ severity }) => severity !== "note")).toEqual([]);
  },
);

test("the range includes an older installer's release, and starts later for a recipe that needs it", () => {
  const old = project();
  installOn(old, "2.1.200");
  expect(lockedTarget(old).version).toBe(">=2.1.200");
  expect(old.read(".claude/settings.json")).toContain('"onFailure": "block"');

  const pinned = project({ "ABP.md": `${forbid("git tag")}  - recipe: claude-code/strict-gate\n` });
  expect(installOn(pinned, "2.1.358").unmet).toEqual([]);
  expect(lockedTarget(pinned).version).toBe(">=2.1.295");
});

test("an install for one release becomes the range when someone on another runs install, and is no weaker", () => {
  const box = project();
  box.install("--claude", "2.1.300");
  expect(installOn(box, "2.1.300").changes).toEqual([]);
  expect(installOn(box, "2.1.358").warnings).toEqual([]);
  expect(lockedTarget(box).version).toBe(">=2.1.285");
});

test("install --check needs no CLI, writes nothing, and exits 1 with no install or after an edit", () => {
  const box = project();
  const check = () => box.abp(["install", "--check"]).status;
  expect(check()).toBe(1);
  box.install();
  box.commit();
  expect(check()).toBe(0);
  box.write("ABP.md", forbid("git push"));
  expect(check()).toBe(1);
  expect(box.git("status", "--short").stdout).toBe(" M ABP.md\n");
});
