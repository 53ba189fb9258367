import type { PlatformId } from "../../model/ids.ts";
import { covers } from "../../resolver/versions.ts";
import { packageFile } from "../../system/package-files.ts";
import { readAllEvidence } from "../catalogue/evidence.ts";
import { findEdges, groupByRelease } from "./edges.ts";
import { selectSubjects, type Work } from "./work.ts";

/**
 * What the recipe tests run: each recipe's whole exam on the newest measured release in its range,
 * every behaviour on the newest release, and on both sides of each edge the checks that change there,
 * in the recipe's first scope.
 */
export function regressionWork(platform: PlatformId): Work[] {
  const evidence = readAllEvidence(packageFile(), platform);
  const measured = evidence.map(({ version }) => version);
  const { behaviours, items } = selectSubjects(platform);
  const newest = [...behaviours, ...items].flatMap((subject) => {
    const range = "key" in subject ? subject.recipe.versions : "*";
    const version = measured.findLast((each) => covers(range, each)) ?? measured.at(-1);
    return version ? [{ version, subject }] : [];
  });
  const sides = findEdges(
    items.filter(({ recipe, scope }) => scope === recipe.scopes[0]),
    evidence,
  )
    .filter(({ involvesNotApplicable }) => !involvesNotApplicable)
    .flatMap(({ subject, before, after }) =>
      [before, after].map((version) => ({ version, subject })),
    );
  return groupByRelease(platform, [...newest, ...sides]);
}
