import { expect, test } from "vitest";
import { builtInCatalogue } from "../../src/catalogue/built-in.ts";
import { compileCatalogue } from "../../src/catalogue/compile.ts";

test("the built catalogue reads back as it was compiled, letters outside ASCII too", () => {
  const compiled = JSON.stringify(compileCatalogue());
  expect(compiled).toMatch(/[\u0080-\uffff]/);
  expect(JSON.stringify(builtInCatalogue())).toBe(compiled);
});
