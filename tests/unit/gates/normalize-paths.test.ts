import { win32 } from "node:path";
import * as fc from "fast-check";
import { basename, dirname, resolve } from "pathe";
import { expect, test } from "vitest";
import { pathFrom } from "../../../src/shell/paths.ts";
import { parentAndName } from "../../../src/system/paths.ts";

test("the fast path for a normalized path gives the same result as resolving it", async () => {
  const piece = fc.constantFrom("/", "/", "a", "é b", "c\\d", ".", "..");
  const path = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""));
  const folder = fc.constantFrom("/", "/work", "/my projéct/src");
  const property = fc.property(folder, path, (from, to) => {
    expect(pathFrom(from, to)).toBe(resolve(from, to.replace(/^\/+/, "/")));
    expect(parentAndName(to)).toEqual([dirname(to), basename(to)]);
  });
  await fc.assert(property, { seed: 20_261_226, numRuns: 5000 });
});

test("a path from a drive or a share resolves as it does for Node on Windows", async () => {
  const step = fc.constantFrom("ab/", "é b\\", "./", "..\\", "../");
  const start = fc.constantFrom("", "", "\\", "D:\\", "\\\\host\\data\\");
  const folder = fc.constantFrom("C:/", "C:/work/app", "//server/share/app");
  const property = fc.property(
    folder,
    start,
    fc.array(step, { maxLength: 5 }),
    (from, top, steps) => {
      const to = top + steps.join("");
      const expected = win32.resolve(from, to).replaceAll("\\", "/");
      expect(pathFrom(from, to)).toBe(expected.replace(/(?<!:)\/$/, ""));
    },
  );
  await fc.assert(property, { seed: 20_261_230, numRuns: 2000 });
});
