import * as fc from "fast-check";
import { basename, dirname, resolve } from "pathe";
import { expect, test } from "vitest";
import { pathFrom } from "../../../src/shell/paths.ts";
import { parentAndName } from "../../../src/system/paths.ts";

test("the fast path for a normalized path gives the same result as resolving it", async () => {
  const piece = fc.constantFrom("/", "/", "a", "é b", "c\\d", ".", "..");
  const path = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""));
  const folder = fc.constantFrom("/", "/work", "/my projéct/src", "C:/work");
  const property = fc.property(folder, path, (from, to) => {
    expect(pathFrom(from, to)).toBe(resolve(from, to.replace(/^\/+/, "/")));
    expect(parentAndName(to)).toEqual([dirname(to), basename(to)]);
  });
  await fc.assert(property, { seed: 20_261_226, numRuns: 5000 });
});
