import { DRIVERS } from "../../harness/drivers.ts";
import type { Evidence } from "../../model/evidence-schema.ts";
import type { PlatformId } from "../../model/ids.ts";
import { covers, newerThan } from "../../resolver/versions.ts";
import { readAllEvidence } from "../catalogue/evidence.ts";
import { type ExamItem, kindOfResultKey } from "../catalogue/exam.ts";
import {
  isEmpty,
  selectSubjects,
  selectWork,
  type Work,
  withoutCurrentResults,
} from "../sweep/work.ts";

/** The previous watch may have been stopped halfway through a release. */
const isUnfinished = (work: Work): boolean => !isEmpty(withoutCurrentResults(work));

const isLeftOut = (version: string, { recipe }: ExamItem): boolean =>
  recipe.leftOut.some(({ versions }) => covers(versions, version));

function oldestReleaseOfEachKind(evidence: Evidence[]): Map<string, string> {
  return new Map(
    evidence
      .toReversed()
      .flatMap(({ version, results }) =>
        Object.keys(results).map((key) => [kindOfResultKey(key), version] as const),
      ),
  );
}

/**
 * The work on releases that the registry listed after their successors: enough for them to count as
 * tested. A kind is due from the oldest release that it has been run on.
 */
function lateReleaseWork(platform: PlatformId, releases: string[], evidence: Evidence[]): Work[] {
  const { everyReleaseFrom } = DRIVERS[platform];
  if (!everyReleaseFrom) return [];
  const measured = evidence.map(({ version }) => version);
  const oldestRuns = oldestReleaseOfEachKind(evidence);
  const isDue = (version: string, item: ExamItem): boolean =>
    covers(`>=${oldestRuns.get(item.kind) ?? measured.at(-1)}`, version) &&
    !isLeftOut(version, item);
  const required = selectSubjects(platform, { tier: ["required"], behaviour: ["all"] });
  return releases
    .filter((version) => covers(`>=${everyReleaseFrom} <${measured.at(-1)}`, version))
    .map((version) => ({
      platform,
      version,
      behaviours: required.behaviours,
      items: required.items.filter((item) => isDue(version, item)),
    }))
    .filter((work) => !measured.includes(work.version) || isUnfinished(work));
}

/** The work on the releases that are newer than the evidence below `baseline`, or listed late. */
export function dueWork(platform: PlatformId, releases: string[], baseline: string): Work[] {
  const fullWork = (versions: string[]): Work[] =>
    versions.map((version) => selectWork(platform, version));
  const evidence = readAllEvidence(baseline, platform);
  const newest = evidence.at(-1)?.version;
  if (!newest) return fullWork(releases.slice(-1));
  const newer = newerThan(releases, newest);
  return [
    ...lateReleaseWork(platform, releases, evidence),
    ...(newer.length > 0 ? fullWork(newer) : fullWork([newest]).filter(isUnfinished)),
  ];
}
