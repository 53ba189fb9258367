import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compileCatalogue } from "../../../src/lab/catalogue/compile.ts";
import { examItems } from "../../../src/lab/catalogue/exam.ts";
import { readRecipes } from "../../../src/lab/catalogue/recipe-files.ts";
import { fingerprintOn } from "../../../src/lab/fingerprint/fingerprint.ts";
import { platformSchema, recipeSchema } from "../../../src/model/catalogue-schema.ts";
import { packageFile } from "../../../src/system/package-files.ts";
import { scratch } from "../../support/scratch.ts";

const [item] = examItems(readRecipes(packageFile()).find(({ id }) => id === "claude-code/gate"));

/** The catalogue of the real recipes, with one result of `os` in each of these evidence files. */
function compileWith(files) {
  const box = scratch();
  for (const name of ["recipes", "packs"]) symlinkSync(packageFile(name), join(box.project, name));
  for (const [path, os] of Object.entries(files)) {
    const result = { outcome: "held", date: "2026-01-01", fingerprint: fingerprintOn(os, item) };
    const version = /[\d.]+$/.exec(path)[0];
    const heading = { schema: 1, platform: "claude-code", version, os, arch: "x64" };
    const evidence = { ...heading, behaviours: {}, results: { [item.key]: result } };
    box.write(`evidence/claude-code/${path}.json`, JSON.stringify(evidence));
  }
  return compileCatalogue(box.project);
}

test("a client that knows only Linux sees nothing of a run under wine, and can read every recipe", () => {
  const asOldClient = ({ platforms, recipes }) => ({
    platforms: platforms.map((each) => platformSchema.omit({ systems: true }).parse(each)),
    recipes: recipes.map((each) => recipeSchema.strict().parse(each)),
  });
  const withWine = compileWith({ "9.0.0": undefined, "wine/9.0.1": "wine" });
  expect(asOldClient(withWine)).toEqual(asOldClient(compileWith({ "9.0.0": "linux" })));
  expect(withWine.platforms[0].systems.wine).toEqual({
    measured: ["9.0.1"],
    results: { "claude-code/gate": { [item.scope]: { [item.kind]: { [item.check.id]: "h" } } } },
    limits: {},
  });
});

test("a result from wine in the folder of Linux is refused", () => {
  expect(() => compileWith({ "9.0.0": "wine" })).toThrow(
    "These results are from wine, and this folder is for linux.",
  );
});
