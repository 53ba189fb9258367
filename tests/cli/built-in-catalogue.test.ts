import { expect, test } from "vitest";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { builtInCatalogue } from "../../src/model/built-in-catalogue.ts";

test("the built catalogue reads back as it was compiled, letters outside ASCII too", () => {
  const compiled = JSON.stringify(compileCatalogue());
  expect(compiled).toMatch(/[\u0080-\uffff]/);
  expect(JSON.stringify(builtInCatalogue())).toBe(compiled);
});
