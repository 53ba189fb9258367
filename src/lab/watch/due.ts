import { DRIVERS } from "../../harness/drivers.ts";
import type { PlatformId } from "../../model/ids.ts";
import { covers, newerThan } from "../../resolver/versions.ts";
import { readAllEvidence } from "../catalogue/evidence.ts";
import {
  isEmpty,
  selectSubjects,
  selectWork,
  type Work,
  withoutCurrentResults,
} from "../sweep/work.ts";

/** The previous watch may have been stopped halfway through a release. */
const isUnfinished = (work: Work): boolean => !isEmpty(withoutCurrentResults(work));

/** The work on releases that the registry listed after their successors: enough for them to count as tested. */
function lateReleaseWork(platform: PlatformId, releases: string[], measured: string[]): Work[] {
  const { everyReleaseFrom } = DRIVERS[platform];
  if (!everyReleaseFrom) return [];
  const required = selectSubjects(platform, { tier: ["required"], behaviour: ["all"] });
  return releases
    .filter((version) => covers(`>=${everyReleaseFrom} <${measured.at(-1)}`, version))
    .map((version) => ({ platform, version, ...required }))
    .filter((work) => !measured.includes(work.version) || isUnfinished(work));
}

/** The work on the releases that are newer than the evidence below `baseline`, or listed late. */
export function dueWork(platform: PlatformId, releases: string[], baseline: string): Work[] {
  const fullWork = (versions: string[]): Work[] =>
    versions.map((version) => selectWork(platform, version));
  const measured = readAllEvidence(baseline, platform).map(({ version }) => version);
  const newest = measured.at(-1);
  if (!newest) return fullWork(releases.slice(-1));
  const newer = newerThan(releases, newest);
  return [
    ...lateReleaseWork(platform, releases, measured),
    ...(newer.length > 0 ? fullWork(newer) : fullWork([newest]).filter(isUnfinished)),
  ];
}
