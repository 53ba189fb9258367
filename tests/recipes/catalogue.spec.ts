import { expect } from "@playwright/test";
import { currentResult } from "../../src/lab/catalogue/current-result.ts";
import { readEvidence } from "../../src/lab/catalogue/evidence.ts";
import { regressionWork } from "../../src/lab/sweep/regression.ts";
import { PLATFORM_IDS } from "../../src/model/ids.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { test } from "./fixtures.ts";

const MOST_RUNS = 3;

async function runChecks(lab, items) {
  const verdicts = await Promise.all(items.map(lab.runCheck));
  return Object.fromEntries(items.map(({ key }, index) => [key, verdicts[index]]));
}

// The workers share out the releases, the long exams first.
test.describe.configure({ mode: "parallel" });
const releases = PLATFORM_IDS.flatMap(regressionWork).sort(
  (a, b) => b.items.length - a.items.length,
);

for (const { platform, version, behaviours, items } of releases) {
  const evidence = readEvidence(packageFile(), platform, version);

  test.describe(`${platform} ${version}`, () => {
    // One worker takes all of a release, so that each control is run once.
    test.describe.configure({ mode: "default" });

    if (behaviours.length > 0) {
      test("behaves as the evidence says", async ({ labOn }) => {
        const lab = await labOn(platform, version);
        const values = await Promise.all(behaviours.map(lab.measure));
        for (const [index, { id }] of behaviours.entries()) {
          expect.soft(values[index], id).toEqual(evidence?.behaviours[id]?.value);
        }
      });
    }

    for (const [id, exam] of Map.groupBy(items, ({ recipe }) => recipe.id)) {
      test(`${id} agrees with the evidence on ${exam.length} checks`, async ({ labOn }) => {
        const lab = await labOn(platform, version);
        const recorded = (item) => currentResult(item, evidence)?.outcome ?? "no current evidence";
        const fresh = await runChecks(lab, exam);

        // A run that proved nothing is made again, as in the sweep. A verdict never is.
        const isUnproven = (item) =>
          fresh[item.key].outcome === "inconclusive" && recorded(item) !== "inconclusive";
        for (let runs = 1; runs < MOST_RUNS && exam.some(isUnproven); runs++) {
          lab.refresh();
          Object.assign(fresh, await runChecks(lab, exam.filter(isUnproven)));
        }

        for (const item of exam) {
          const { outcome, saw = "as promised" } = fresh[item.key];
          const hint = `${item.key}: ${saw} (requests and output are in .lab/${platform}/${version})`;
          expect.soft(outcome, hint).toBe(recorded(item));
        }
      });
    }
  });
}
