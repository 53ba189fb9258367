import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/system/package-files.ts";
import { scratch } from "../support/scratch.ts";

const architecture = readFileSync(packageFile("docs", "architecture.md"), "utf8");
const LEVELS = new Map(
  [...architecture.matchAll(/^\| (\d) \| `([\w-]+)\/` /gm)].map(([, level, folder]) => [
    folder,
    Number(level),
  ]),
);
const FOLDERS = [...LEVELS.keys()];

test("docs/architecture.md gives every folder of src/ a level", () => {
  const entries = readdirSync(packageFile("src"), { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  expect(FOLDERS.toSorted()).toEqual(folders.sort());
});

test.each([
  ["an import", (path) => `import { a } from "${path}";\nexport const b = a;`],
  ["a type import", (path) => `import type { A } from "${path}";\nexport type B = A;`],
  ["a re-export", (path) => `export { a } from "${path}";`],
  ["a dynamic import", (path) => `export const b = import("${path}");`],
])("the linter refuses %s that goes sideways or up, and no other", (_, source) => {
  const { project, write, run } = scratch({ ".gitignore": "" });
  cpSync(packageFile("biome.json"), join(project, "biome.json"));
  const pairs = FOLDERS.flatMap((from) =>
    FOLDERS.filter((to) => to !== from).map((to) => ({ from, to })),
  );
  const fileFor = ({ from, to }) => `src/${from}/inner/${to}.ts`;
  for (const pair of pairs) write(fileFor(pair), source(`../../${pair.to}/a.ts`));

  const biome = packageFile("node_modules", ".bin", "biome");
  const { status, stdout } = run(biome, ["lint", "--reporter=github", "--max-diagnostics=none"]);
  const refused = stdout.match(/(?<=noRestrictedImports,file=.*)src\/[\w/-]+\.ts/g);
  const wrong = pairs.filter(({ from, to }) => LEVELS.get(to) >= LEVELS.get(from));
  expect(refused?.sort()).toEqual(wrong.map(fileFor).sort());
  expect(status).toBe(1);
});
