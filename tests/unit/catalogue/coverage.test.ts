import { expect, test } from "vitest";
import { compileCatalogue } from "../../../src/lab/catalogue/compile.ts";
import { readAllEvidence } from "../../../src/lab/catalogue/evidence.ts";
import { missingDecidingResults } from "../../../src/lab/sweep/deciding-results.ts";
import { PLATFORM_IDS } from "../../../src/model/ids.ts";
import { SCOPES } from "../../../src/model/vocabulary.ts";
import { behaviourValues } from "../../../src/resolver/behaviour.ts";
import { findPlatform, resolve } from "../../../src/resolver/resolve.ts";
import { covers } from "../../../src/resolver/versions.ts";
import { packageFile } from "../../../src/system/package-files.ts";

const catalogue = compileCatalogue();

test.each(SCOPES)("every answer from Claude Code 2.1.285 on is tested, in %s scope", (scope) => {
  const { releases, measured } = findPlatform(catalogue, "claude-code");
  const swept = releases.filter((each) => covers(`2.1.285 - ${measured.at(-1)}`, each));
  const labels = swept.flatMap((version) =>
    resolve(catalogue, { platform: "claude-code", version, scope })
      .choices.filter(({ recipe }) => recipe)
      // A boundary between two releases that sat the tamper checks is labelled as inferred.
      .filter(({ barrier, evidence }) => !(barrier === "boundary" && evidence === "inferred"))
      .map(({ evidence }) => (evidence === "tested" ? evidence : `${version} is ${evidence}`)),
  );
  expect([...new Set(labels)]).toEqual(["tested"]);
});

test.each(PLATFORM_IDS)("under 2%% of the results on %s are inconclusive", (platform) => {
  const results = readAllEvidence(packageFile(), platform).flatMap((each) =>
    Object.values(each.results),
  );
  const inconclusive = results.filter(({ outcome }) => outcome === "inconclusive");
  expect(inconclusive.length / results.length).toBeLessThan(0.02);
});

test.each(PLATFORM_IDS)("no change of the best recipe on %s rests on a missing run", (platform) => {
  expect(missingDecidingResults(catalogue, platform)).toEqual([]);
});

test("where a recipe reaches a subagent by SubagentStart, the behaviours say that it can", () => {
  const platform = findPlatform(catalogue, "claude-code");
  const { results } = catalogue.recipes.find(({ id }) => id === "claude-code/subagent-hook");
  const letters = results.project["keep-in-view"]["general-subagent"];
  const reached = platform.measured.filter((_, index) => letters[index] === "h");
  expect(reached.length).toBeGreaterThan(2);
  for (const version of reached) {
    expect(behaviourValues(platform, "context-events", version), version).toEqual([
      expect.arrayContaining(["SubagentStart"]),
    ]);
  }
});
