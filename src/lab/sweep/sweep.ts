import { DRIVERS } from "../../harness/drivers.ts";
import type { PlatformId } from "../../model/ids.ts";
import { packageFile } from "../../system/package-files.ts";
import { compileCatalogue } from "../catalogue/compile.ts";
import { readAllEvidence, readReleases } from "../catalogue/evidence.ts";
import type { ContainerSetup } from "../container/container.ts";
import { openReleaseLab, prepareContainers, type ReleaseLab } from "../release-lab.ts";
import { fetchRelease } from "../releases/cache.ts";
import { type BisectRun, bisectRunName, midpoints } from "./bisect.ts";
import { missingDecidingResults } from "./deciding-results.ts";
import { edgesIn, workOn } from "./edges.ts";
import { type Progress, recordWork } from "./record.ts";
import {
  isEmpty,
  type Selection,
  selectSubjects,
  type Work,
  withoutCurrentResults,
} from "./work.ts";

export interface SweepOptions {
  /** How many containers run at once. */
  jobs: number;
  progress: Progress;
}

let workshop: ContainerSetup | undefined;

/** Opens a lab on each release in turn, and fetches the next one meanwhile. */
export async function onEachRelease(
  all: Work[],
  { jobs, progress }: SweepOptions,
  action: (lab: ReleaseLab, work: Work) => Promise<void>,
): Promise<void> {
  const todo = all.filter((work) => !isEmpty(work));
  let fetching: Promise<unknown> | undefined;
  for (const [index, work] of todo.entries()) {
    workshop ??= prepareContainers();
    await fetching;
    const lab = await openReleaseLab(workshop, work.platform, work.version, jobs);
    const next = todo[index + 1];
    // A failed fetch is made again, and reported, when its release's turn comes.
    fetching =
      next && fetchRelease(DRIVERS[next.platform].packageSpec(next.version)).catch(() => {});

    const started = Date.now();
    await action(lab, work).finally(lab.close);
    const seconds = Math.round((Date.now() - started) / 1000);
    progress(`${work.platform} ${work.version} took ${seconds} s (${index + 1} of ${todo.length})`);
  }
}

/** Whether a recipe applies to a release depends on its events, so they are never left to inference. */
function withEvents(work: Work): Work {
  if (work.items.length === 0) return work;
  const { behaviours } = selectSubjects(work.platform, { behaviour: ["events"] });
  const owed = withoutCurrentResults({ ...work, behaviours, items: [] }).behaviours;
  return { ...work, behaviours: [...new Set([...work.behaviours, ...owed])] };
}

/** Runs the work and writes the evidence, a recipe at a time, so that a stopped sweep loses little. */
export function sweep(all: Work[], pace: SweepOptions): Promise<void> {
  return onEachRelease(all, pace, (lab, work) => recordWork(lab, withEvents(work), pace.progress));
}

/** The first runs that the selected recipes' contests wait for, whatever the tier of the check. */
function contestProbes(platform: PlatformId, { recipe, scope, kind }: Selection): BisectRun[] {
  const { items } = selectSubjects(platform, { recipe, scope, kind });
  const doubts = missingDecidingResults(compileCatalogue(), platform);
  return items.flatMap((subject) =>
    doubts.filter(({ key }) => key === subject.key).map(({ version }) => ({ version, subject })),
  );
}

/**
 * Narrows every edge in the selection, and every change of the best recipe, to two neighbouring
 * releases, running only what differs.
 */
export async function bisect(
  platform: PlatformId,
  selection: Selection,
  pace: SweepOptions,
): Promise<void> {
  const root = packageFile();
  const releases = readReleases(root, platform);
  const { behaviours, items } = selectSubjects(platform, selection);
  const tried = new Set<string>();
  for (;;) {
    const contested = items.length > 0 ? contestProbes(platform, selection) : [];
    const subjects = [...behaviours, ...items, ...contested.map(({ subject }) => subject)];
    const edges = edgesIn(subjects, readAllEvidence(root, platform));
    const probes = [
      ...midpoints(edges, releases, tried),
      ...contested.filter((probe) => !tried.has(bisectRunName(probe))),
    ];
    if (probes.length === 0) return;
    for (const probe of probes) tried.add(bisectRunName(probe));
    pace.progress(`${platform}: narrowing ${new Set(probes.map(bisectRunName)).size} edges`);
    await sweep(workOn(platform, probes).map(withoutCurrentResults), pace);
  }
}

/** One of `count` disjoint shares. Each release is a file of its own, so shares merge without conflict. */
export function takeShard<Item>(items: Item[], [index, count]: [number, number]): Item[] {
  return items.filter((_, position) => position % count === index - 1);
}
