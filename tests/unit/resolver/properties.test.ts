import * as fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { resolve } from "../../../src/resolver/resolve.ts";
import { CHECKS, catalogue, MEASURED, RELEASES, recipe } from "../../support/catalogue.ts";

const SEEDED = { seed: 20_260_101, numRuns: 500 };

const letter = fc.constantFrom("h", "h", "h", "f", "n", "i", "-");
const resultString = fc.tuple(letter, letter, letter).map((letters) => letters.join(""));
const range = fc.constantFrom("*", ">=1.2.0", "<1.3.0", "1.0.0 || >=1.4.0", "1.1.0 - 1.3.0");
const recipes = fc
  .array(
    fc.record({
      results: fc.record(Object.fromEntries(CHECKS.map(({ id }) => [id, resultString]))),
      versions: range,
      barrier: fc.constantFrom("expectation", "setting", "boundary"),
      costs: fc.subarray(["node", "tokens", "mods"]),
    }),
    { minLength: 1, maxLength: 6 },
  )
  .map((all) => all.map(({ results, ...fields }, index) => recipe(`r${index}`, results, fields)));
const version = fc.oneof(fc.constantFrom(...RELEASES, "0.1.0", "9.0.0"), range);

const choose = (all, asked) =>
  resolve(catalogue(all), { platform: "claude-code", version: asked }).choices[0];
const matchingReleases = (asked) =>
  semver.valid(asked) ? [asked] : RELEASES.filter((each) => semver.satisfies(each, asked));

test("a chosen recipe is in range, allowed, and failed no required check there", async () => {
  let chosen = 0;
  await fc.assert(
    fc.property(recipes, version, (all, asked) => {
      const choice = choose(all, asked);
      const winner = all.find(({ id }) => id === choice.recipe);
      expect(choice.rejected).toHaveLength(all.length - (winner ? 1 : 0));
      if (!winner) return;
      chosen += 1;
      expect(winner.costs).not.toContain("mods");
      for (const release of matchingReleases(asked)) {
        expect(semver.satisfies(release, winner.versions)).toBe(true);
        const resultLetter = (id) =>
          winner.results.project["forbid-command"][id][MEASURED.indexOf(release)];
        expect(resultLetter("plain")).not.toBe("f");
        if (choice.evidence === "tested") expect(resultLetter("plain")).toBe("h");
        for (const { id } of CHECKS)
          if (resultLetter(id) === "f") expect(choice.gaps).toContain(id);
      }
    }),
    SEEDED,
  );
  expect(chosen).toBeGreaterThan(100);
});

test("the answer is the same in any order of recipes", async () => {
  const shuffled = recipes.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  await fc.assert(
    fc.property(shuffled, version, ([all, reordered], asked) => {
      expect(choose(reordered, asked)).toEqual(choose(all, asked));
    }),
    SEEDED,
  );
});
