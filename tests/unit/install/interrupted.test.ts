import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { applyPlan, removeInstall } from "../../../src/install/apply.ts";
import { footprintWithoutLock } from "../../../src/install/without-lock.ts";
import { deny, hook, SETTINGS, sandbox } from "./sandbox.ts";

const THEIRS = { [SETTINGS]: '{\n  "sandbox": { "enabled": false }\n}\n', "CLAUDE.md": "Ours." };
const sandboxOn = { at: ["sandbox", "enabled"], how: "set", value: true };
const FIRST = { entries: [hook("gate"), deny("a"), sandboxOn] };
const SECOND = {
  entries: [hook("stop"), deny("b")],
  blocks: { "AGENTS.md": "B." },
  own: { ".x/y/z.md": "Z." },
};

/**
 * Copies the project before each disk operation of `work`, as a kill at that point would leave it.
 */
function snapshotsDuring(box, work) {
  const copies = [];
  const spies = ["renameSync", "rmSync", "rmdirSync"].map((name) => {
    const original = fs[name];
    return vi.spyOn(fs, name).mockImplementation((path, ...rest) => {
      if (path.startsWith(box.place.root)) {
        copies.push(join(box.folder, `copy-${copies.length}`));
        fs.cpSync(box.place.root, copies.at(-1), { recursive: true });
      }
      return original(path, ...rest);
    });
  });
  syncBuiltinESMExports();
  try {
    work();
  } finally {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  }
  return copies;
}

function restoreSnapshot(box, copy) {
  fs.rmSync(box.place.root, { recursive: true });
  fs.rmSync(box.state, { recursive: true, force: true });
  fs.cpSync(copy, box.place.root, { recursive: true });
  if (box.has(".abp/busy")) fs.utimesSync(box.path(".abp/busy"), 0, 0);
}

test.each([
  ["an install", null, FIRST],
  ["a reinstall", FIRST, SECOND],
  ["an uninstall", FIRST, null],
])("wherever %s is killed, running it again or uninstalling completes", (_, from, to) => {
  const box = sandbox(THEIRS);
  const untouched = box.tree();
  const work = () => (to ? applyPlan(box.plan(to)) : removeInstall(box.place));
  if (from) applyPlan(box.plan(from));
  const copies = snapshotsDuring(box, work);
  const finished = box.tree();

  expect(copies.length).toBeGreaterThan(6);
  for (const copy of copies) {
    restoreSnapshot(box, copy);
    if (box.read(SETTINGS).includes("hook.sh")) expect(box.has(".abp/hook.sh")).toBe(true);
    work();
    expect(box.tree()).toEqual(finished);

    restoreSnapshot(box, copy);
    removeInstall(box.place);
    expect(box.tree()).toEqual(untouched);
  }
});

test("with no lock and no spare, our hooks, blocks and files are still removed", () => {
  const box = sandbox({ [SETTINGS]: '{\n  "model": "x"\n}\n' });
  const before = box.tree();
  const own = { ".claude/commands/abp.md": "By abp-recipes." };
  applyPlan(box.plan({ entries: [hook("gate")], own }));
  fs.rmSync(box.path(".abp/lock.json"));
  fs.rmSync(box.state, { recursive: true });

  const recipes = [{ platform: "claude-code", config: { files: { "commands/abp.md": "" } } }];
  removeInstall(box.place, { fallback: footprintWithoutLock(box.place, { recipes }) });
  expect(box.tree()).toEqual(before);
});
