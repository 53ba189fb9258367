import { globSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { packageFile } from "../../src/system/package-files.ts";

test("the resolver and the kinds name no platform", () => {
  const names = new RegExp(
    Object.values(PLATFORMS)
      .map(({ flag }) => flag)
      .join("|"),
    "i",
  );
  const files = globSync(packageFile("src/{resolver,kinds}/**/*.ts"));
  expect(files.length).toBeGreaterThan(40);
  expect(files.filter((file) => names.test(readFileSync(file, "utf8")))).toEqual([]);
});
