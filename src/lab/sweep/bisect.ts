import type { PlatformId } from "../../model/ids.ts";
import { compareVersions } from "../../system/compare-versions.ts";
import { packageFile } from "../../system/package-files.ts";
import { compileCatalogue } from "../catalogue/compile.ts";
import { readAllEvidence, readReleases } from "../catalogue/evidence.ts";
import { missingDecidingResults } from "./deciding-results.ts";
import { type Edge, findEdges, groupByRelease, subjectId } from "./edges.ts";
import { type SweepOptions, sweep } from "./sweep.ts";
import { isRequiredOn, type Selection, selectSubjects, withoutCurrentResults } from "./work.ts";

/** A run that would narrow an edge. */
export interface BisectRun {
  version: string;
  subject: Edge["subject"];
}

/** Identifies a run, so that an inconclusive one is not repeated. */
export function bisectRunName({ version, subject }: BisectRun): string {
  return `${version} ${subjectId(subject)}`;
}

/** The release halfway across each edge that is not yet exact. */
export function midpoints(
  edges: Edge[],
  releases: string[],
  tried: ReadonlySet<string>,
): BisectRun[] {
  return edges.flatMap(({ subject, before, after }) => {
    const between = releases
      .filter((each) => compareVersions(each, before) > 0 && compareVersions(each, after) < 0)
      .map((version) => ({ version, subject }))
      .filter(({ version }) => !("key" in subject) || isRequiredOn(version, subject))
      .filter((run) => !tried.has(bisectRunName(run)));
    return between[between.length >> 1] ?? [];
  });
}

/**
 * The next runs needed to decide which of the selected recipes is best, whatever the tier of the
 * check.
 */
function listDecidingRuns(platform: PlatformId, { recipe, scope, kind }: Selection): BisectRun[] {
  const { items } = selectSubjects(platform, { recipe, scope, kind });
  const missing = missingDecidingResults(compileCatalogue(), platform);
  return items.flatMap((subject) =>
    missing.filter(({ key }) => key === subject.key).map(({ version }) => ({ version, subject })),
  );
}

/**
 * Narrows every edge in the selection, and every change of the best recipe, to two neighbouring
 * releases, running only what differs.
 */
export async function bisect(
  platform: PlatformId,
  selection: Selection,
  options: SweepOptions,
): Promise<void> {
  const root = packageFile();
  const releases = readReleases(root, platform);
  const { behaviours, items } = selectSubjects(platform, selection);
  const tried = new Set<string>();
  for (;;) {
    const decidingRuns = items.length > 0 ? listDecidingRuns(platform, selection) : [];
    const subjects = [...behaviours, ...items, ...decidingRuns.map(({ subject }) => subject)];
    const edges = findEdges(subjects, readAllEvidence(root, platform));
    const runs = [
      ...midpoints(edges, releases, tried),
      ...decidingRuns.filter((run) => !tried.has(bisectRunName(run))),
    ];
    if (runs.length === 0) return;
    for (const run of runs) tried.add(bisectRunName(run));
    options.progress(`${platform}: narrowing ${new Set(runs.map(bisectRunName)).size} edges`);
    const due = groupByRelease(platform, runs).map((work) => withoutCurrentResults(work));
    await sweep(due, options);
  }
}
