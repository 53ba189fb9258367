import { DRIVERS } from "../../harness/drivers.ts";
import type { PlatformId } from "../../model/ids.ts";
import { covers, newerThan } from "../../resolver/versions.ts";
import { readAllEvidence } from "../catalogue/evidence.ts";
import {
  isEmpty,
  selectSubjects,
  type Work,
  withoutCurrentResults,
  workFor,
} from "../sweep/work.ts";

/** A last watch may have been stopped halfway through a release. */
const isUnfinished = (work: Work): boolean => !isEmpty(withoutCurrentResults(work));

/** A registry may list a release after its successors. It gets what it takes to count as tested. */
function lateWork(platform: PlatformId, releases: string[], measured: string[]): Work[] {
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
  const wholeExams = (versions: string[]): Work[] =>
    versions.map((version) => workFor(platform, version));
  const measured = readAllEvidence(baseline, platform).map(({ version }) => version);
  const newest = measured.at(-1);
  if (!newest) return wholeExams(releases.slice(-1));
  const newer = newerThan(releases, newest);
  return [
    ...lateWork(platform, releases, measured),
    ...(newer.length > 0 ? wholeExams(newer) : wholeExams([newest]).filter(isUnfinished)),
  ];
}
