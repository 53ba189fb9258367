import { DRIVERS } from "../../harness/drivers.ts";
import { publishedReleases } from "../../harness/releases/registry.ts";
import { PLATFORM_IDS, type PlatformId } from "../../model/ids.ts";
import { errorMessage } from "../../system/errors.ts";
import { compileCatalogue } from "../catalogue/compile.ts";
import { recordReleases } from "../evidence-writer.ts";
import { type SweepOptions, sweep, takeShard } from "../sweep/sweep.ts";
import { type Work, withoutCurrentResults } from "../sweep/work.ts";
import { findReleaseChanges, type ReleaseChanges } from "./changes.ts";
import { dueWork } from "./due.ts";

/** Fetches a platform's releases from the registry, and saves the list. */
export async function refreshReleases(platform: PlatformId): Promise<string[]> {
  const releases = await publishedReleases(DRIVERS[platform].npmPackage);
  recordReleases(platform, releases);
  return releases;
}

export interface WatchResult {
  changes: ReleaseChanges[];
  /** Why each release that was due, or a CLI's list of releases, could not be fetched. */
  unfetched: string[];
}

/** Sweeps the releases that are due after the evidence below `baseline`, and says what they change. */
export async function watch(
  baseline: string,
  shard: [number, number],
  options: Omit<SweepOptions, "onUnfetched">,
): Promise<WatchResult> {
  const unfetched: string[] = [];
  const due = async (id: PlatformId): Promise<Work[]> => {
    const releases = await refreshReleases(id).catch((error: unknown) => {
      unfetched.push(`Could not list the releases of ${id}. ${errorMessage(error)}`);
    });
    return releases ? dueWork(id, releases, baseline) : [];
  };
  let work = takeShard((await Promise.all(PLATFORM_IDS.map(due))).flat(), shard);
  const unmeasured = work.map((each) => withoutCurrentResults(each));
  await sweep(unmeasured, {
    ...options,
    onUnfetched({ platform, version }, reason) {
      unfetched.push(reason);
      work = work.filter((each) => each.platform !== platform || each.version !== version);
    },
  });
  const catalogue = compileCatalogue();
  const changes = work.map(({ platform, version }) =>
    findReleaseChanges(catalogue, platform, version),
  );
  return { changes, unfetched };
}
