import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { attempt } from "../../../src/runtime/gates/attempt.ts";
import { diskWorld } from "../../../src/runtime/gates/disk-world.ts";
import { modFiles } from "../../../src/runtime/mod/mod-files.ts";

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "abp-mod-files-")));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

const kindOf = (entry) => (entry?.isFile() ? "file" : entry?.isDirectory() ? "dir" : "other");

/** Answers as the CLI does, and notes each request in `asked`. */
function hostOf(asked = []) {
  const host = {
    stat(path) {
      const isLink = fs.lstatSync(path).isSymbolicLink();
      const realPath = attempt(() => fs.realpathSync.native(path));
      return { kind: kindOf(realPath && fs.statSync(path)), isLink, realPath };
    },
    list: (folder) =>
      fs.readdirSync(folder, { withFileTypes: true }).map((entry) => ({
        name: entry.name,
        kind: kindOf(entry),
        isLink: entry.isSymbolicLink(),
      })),
    run: ([program, ...args]) => spawnSync(program, args, { encoding: "utf8" }),
  };
  const noting = (name) => async (subject) => {
    asked.push(`${name} ${subject}`);
    return host[name](subject);
  };
  return { stat: noting("stat"), list: noting("list"), run: noting("run") };
}

test("the mod follows links to where the command hook does", async () => {
  const path = fc
    .array(fc.constantFrom("a", ".b", "é"), { minLength: 1, maxLength: 3 })
    .map((names) => names.join("/"));
  const links = fc.array(fc.tuple(path, path), { maxLength: 3 });
  let followed = 0;
  const property = fc.asyncProperty(fc.array(path), links, path, async (folders, made, asked) => {
    const root = fs.mkdtempSync(join(scratch, "root-"));
    // Each link leads out of the root, so that none makes a loop.
    for (const [from, to] of made) {
      attempt(() => fs.mkdirSync(dirname(join(root, from)), { recursive: true }));
      attempt(() => fs.symlinkSync(join(`${root}-elsewhere`, to), join(root, from)));
    }
    for (const folder of folders) {
      for (const top of [root, `${root}-elsewhere`]) {
        attempt(() => fs.mkdirSync(join(top, folder), { recursive: true }));
      }
    }
    const real = await diskWorld({ projectRoot: root, home: root }).realPath(join(root, asked));
    const files = modFiles(hostOf(), [root], [join(root, ".b/a/a")]);
    expect(await files.realPath(join(root, asked))).toBe(real);
    if (real !== join(root, asked)) followed += 1;
  });
  await fc.assert(property, { seed: 20_261_225, numRuns: 300 });
  expect(followed).toBeGreaterThan(30);
});

test("one listing of a folder answers for all the paths that rules name in it", async () => {
  const root = fs.mkdtempSync(join(scratch, "root-"));
  fs.mkdirSync(join(root, ".agent"));
  fs.writeFileSync(join(root, ".agent/settings.json"), "");
  const guarded = [".agent/settings.json", ".agent/rules/abp.md"].map((path) => join(root, path));
  const paths = [...guarded, join(root, "vendor"), join(root, "db/schema.sql")];
  const asked = [];
  const { realPath } = modFiles(hostOf(asked), [root], guarded);
  expect(await Promise.all(paths.map(realPath))).toEqual(paths);
  expect(asked.sort()).toEqual([`list ${root}`, `list ${root}/.agent`, `stat ${root}`]);
});
