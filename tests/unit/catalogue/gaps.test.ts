import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compileCatalogue } from "../../../src/lab/catalogue/compile.ts";
import { findGap, GAPS } from "../../../src/model/gaps.ts";
import { packageFile } from "../../../src/system/package-files.ts";

const { recipes, kinds } = compileCatalogue();

test("every check that a recipe has failed has its own sentence and remedy", () => {
  const failed = recipes
    .flatMap(({ results }) => Object.values(results).flatMap(Object.entries))
    .flatMap(([kind, checks]) =>
      Object.keys(checks)
        .filter((id) => checks[id].includes("f"))
        .map((id) => [id, kind]),
    );
  expect(failed.length).toBeGreaterThan(100);
  expect(failed.filter(([id, kind]) => !GAPS.includes(findGap(id, kind)))).toEqual([]);
});

test("every gap names checks that exist, and just the tamper checks take cheating", () => {
  const checks = kinds.flatMap((kind) => kind.checks);
  for (const { checks: ids, takesCheating = false } of GAPS) {
    for (const id of ids)
      expect(checks.find((each) => each.id === id).tier === "tamper", id).toBe(takesCheating);
  }
});

test("the manual's table equals the record (vitest --update rewrites it)", async () => {
  const file = packageFile("docs", "gaps.md");
  const code = (names) => names.map((name) => `\`${name}\``).join(", ");
  const rows = GAPS.map(
    ({ checks, kinds, effect, remedy }) =>
      `| ${code(checks)}${kinds ? `, for ${code(kinds)}` : ""} | ${effect} | ${remedy} |\n`,
  );
  const page = readFileSync(file, "utf8").replace(
    /(?<=\| Remedy \|\n).*/s,
    () => `|---|---|---|\n${rows.join("")}`,
  );
  await expect(page).toMatchFileSnapshot(file);
});
