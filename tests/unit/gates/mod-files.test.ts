import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { listMany } from "../../../src/runtime/claude-code-mod/list-many.ts";
import { inspectRoots, modFiles } from "../../../src/runtime/claude-code-mod/mod-files.ts";
import { diskWorld } from "../../../src/runtime/gates/disk-world.ts";
import { tryOrUndefined } from "../../../src/system/try-or-undefined.ts";
import * as host from "../../support/mod-disk.ts";

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "abp-mod-files-")));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

test("the mod resolves links to the same paths as the command hook", async () => {
  const path = fc
    .array(fc.constantFrom("a", ".b", "é"), { minLength: 1, maxLength: 3 })
    .map((names) => names.join("/"));
  const links = fc.array(fc.tuple(path, path), { maxLength: 3 });
  let followed = 0;
  const property = fc.asyncProperty(
    fc.array(path),
    links,
    path,
    async (folders, made, requested) => {
      const root = fs.mkdtempSync(join(scratch, "root-"));
      // Each link leads out of the root, so that none makes a loop.
      for (const [from, to] of made) {
        tryOrUndefined(() => fs.mkdirSync(dirname(join(root, from)), { recursive: true }));
        tryOrUndefined(() => fs.symlinkSync(join(`${root}-elsewhere`, to), join(root, from)));
      }
      for (const folder of folders) {
        for (const top of [root, `${root}-elsewhere`]) {
          tryOrUndefined(() => fs.mkdirSync(join(top, folder), { recursive: true }));
        }
      }
      const real = await diskWorld({ projectRoot: root, home: root }).realPath(
        join(root, requested),
      );
      const roots = await inspectRoots([root], host);
      // The second call prefetches the folders that the first one saw.
      for (const call of ["first", "second"]) {
        const files = modFiles(host, roots, [join(root, ".b/a/a")]);
        expect(await files.realPath(join(root, requested)), call).toBe(real);
      }
      if (real !== join(root, requested)) followed += 1;
    },
  );
  await fc.assert(property, { seed: 20_261_225, numRuns: 300 });
  expect(followed).toBeGreaterThan(30);
});

test("one listing of a folder resolves all the paths that rules name in it", async () => {
  const root = fs.mkdtempSync(join(scratch, "root-"));
  fs.mkdirSync(join(root, ".agent"));
  fs.writeFileSync(join(root, ".agent/settings.json"), "");
  const guarded = [".agent/settings.json", ".agent/rules/abp.md"].map((path) => join(root, path));
  const paths = [...guarded, join(root, "vendor"), join(root, "db/schema.sql")];
  const requested = [];
  const recordRequests = (request) => (path) => {
    requested.push(`${request.name} ${path}`);
    return request(path);
  };
  const { realPath } = modFiles(
    { stat: recordRequests(host.stat), list: recordRequests(host.list) },
    await inspectRoots([root], host),
    guarded,
  );
  expect(await Promise.all(paths.map(realPath))).toEqual(paths);
  expect(requested.sort()).toEqual([`list ${root}`, `list ${root}/.agent`]);
});

test("a folder that has become a link since the last call is followed", async () => {
  const root = fs.mkdtempSync(join(scratch, "root-"));
  const settings = join(root, ".agent/settings.json");
  fs.mkdirSync(dirname(settings));
  const roots = await inspectRoots([root], host);
  const resolveSettings = () => modFiles(host, roots, [settings]).realPath(settings);
  expect(await resolveSettings()).toBe(settings);
  fs.renameSync(dirname(settings), join(root, "moved"));
  fs.symlinkSync("moved", dirname(settings));
  expect(await resolveSettings()).toBe(join(root, "moved/settings.json"));
});

test("a root that is a link is followed at each call, since it may point elsewhere by then", async () => {
  const root = join(fs.mkdtempSync(join(scratch, "root-")), "current");
  const pointAt = (release) => {
    fs.mkdirSync(join(dirname(root), release));
    fs.rmSync(root, { force: true });
    fs.symlinkSync(release, root);
  };
  pointAt("first");
  const roots = await inspectRoots([root], host);
  pointAt("second");
  const real = await modFiles(host, roots, []).realPath(join(root, "vendor"));
  expect(real).toBe(join(dirname(root), "second/vendor"));
});

test("the mod lists many folders at once, and gives up on output that is cut short", async () => {
  const root = fs.mkdtempSync(join(scratch, "many-"));
  fs.mkdirSync(join(root, "a/inner/deep"), { recursive: true });
  fs.mkdirSync(join(root, "b c"));
  fs.symlinkSync(root, join(root, "b c/link"));
  const folders = [join(root, "a"), join(root, "b c")];
  const run = async ([program, ...args]) => spawnSync(program, args, { encoding: "utf8" });
  expect(await listMany({ run }, folders)).toEqual({
    paths: [join(root, "a/inner"), join(root, "b c/link")],
    folders: new Set([join(root, "a/inner")]),
  });
  const cutShort = async (argv) => ({ stdout: (await run(argv)).stdout.slice(0, -10) });
  expect(await listMany({ run: cutShort }, folders)).toBeUndefined();
});
