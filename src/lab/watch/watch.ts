import { DRIVERS } from "../../harness/drivers.ts";
import { publishedReleases } from "../../harness/releases/registry.ts";
import { PLATFORM_IDS, type PlatformId } from "../../model/ids.ts";
import { compileCatalogue } from "../catalogue/compile.ts";
import { recordReleases } from "../evidence-writer.ts";
import { type SweepOptions, sweep, takeShard } from "../sweep/sweep.ts";
import { withoutCurrentResults } from "../sweep/work.ts";
import { findReleaseChanges, type ReleaseChanges } from "./changes.ts";
import { dueWork } from "./due.ts";

/** Fetches a platform's releases from the registry, and saves the list. */
export async function refreshReleases(platform: PlatformId): Promise<string[]> {
  const releases = await publishedReleases(DRIVERS[platform].npmPackage);
  recordReleases(platform, releases);
  return releases;
}

/** Sweeps the releases that are due after the evidence below `baseline`, and says what they change. */
export async function watch(
  baseline: string,
  shard: [number, number],
  options: SweepOptions,
): Promise<ReleaseChanges[]> {
  const all = await Promise.all(
    PLATFORM_IDS.map(async (id) => dueWork(id, await refreshReleases(id), baseline)),
  );
  const work = takeShard(all.flat(), shard);
  await sweep(work.map(withoutCurrentResults), options);
  const catalogue = compileCatalogue();
  return work.map(({ platform, version }) => findReleaseChanges(catalogue, platform, version));
}
