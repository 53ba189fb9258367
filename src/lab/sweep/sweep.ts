import { DRIVERS } from "../../harness/drivers.ts";
import { FetchError, fetchRelease } from "../../harness/releases/cache.ts";
import type { ContainerSetup } from "../container/container.ts";
import { openReleaseLab, prepareContainers, type ReleaseLab } from "../release-lab.ts";
import { type Progress, recordWork } from "./record.ts";
import { isEmpty, selectSubjects, type Work, withoutCurrentResults } from "./work.ts";

export interface SweepOptions {
  /** How many containers run at once. */
  jobs: number;
  progress: Progress;
  /** Is told of a release that cannot be fetched. The other releases are still run. */
  onUnfetched(work: Work, reason: string): void;
}

let containerSetup: ContainerSetup | undefined;

async function tryToFetch({ platform, version }: Work): Promise<FetchError | undefined> {
  try {
    await fetchRelease(DRIVERS[platform].packageSpec(version, "linux"));
    return undefined;
  } catch (error) {
    if (error instanceof FetchError) return error;
    throw error;
  }
}

/** Opens a lab on each release in turn, and fetches the next one meanwhile. */
export async function forEachRelease(
  all: Work[],
  { jobs, progress, onUnfetched }: SweepOptions,
  action: (lab: ReleaseLab, work: Work) => Promise<void>,
): Promise<void> {
  const todo = all.filter((work) => !isEmpty(work));
  let fetching: Promise<FetchError | undefined> | undefined;
  for (const [index, work] of todo.entries()) {
    // A fetch that failed in the background gets a second try.
    await fetching;
    const failure = await tryToFetch(work);
    const next = todo[index + 1];
    fetching = next && tryToFetch(next).catch(() => undefined);
    if (failure) {
      onUnfetched(work, failure.message);
      continue;
    }

    containerSetup ??= prepareContainers();
    const lab = await openReleaseLab(containerSetup, work.platform, work.version, jobs);
    const started = Date.now();
    await action(lab, work).finally(lab.close);
    const seconds = Math.round((Date.now() - started) / 1000);
    progress(`${work.platform} ${work.version} took ${seconds} s (${index + 1} of ${todo.length})`);
  }
}

/**
 * Adds the `events` behaviour if it is missing. It decides whether a recipe applies, so it is never
 * inferred.
 */
function withEvents(work: Work): Work {
  if (work.items.length === 0) return work;
  const { behaviours } = selectSubjects(work.platform, { behaviour: ["events"] });
  const missing = withoutCurrentResults({ ...work, behaviours, items: [] }).behaviours;
  return { ...work, behaviours: [...new Set([...work.behaviours, ...missing])] };
}

/** Runs the work and writes the evidence, a recipe at a time, so that a stopped sweep loses little. */
export function sweep(all: Work[], options: SweepOptions): Promise<void> {
  return forEachRelease(all, options, (lab, work) =>
    recordWork(lab, withEvents(work), options.progress),
  );
}

/** One of `count` disjoint shares. Each release is a file of its own, so shares merge without conflict. */
export function takeShard<Item>(items: Item[], [index, count]: [number, number]): Item[] {
  return items.filter((_, position) => position % count === index - 1);
}
