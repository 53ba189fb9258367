import { compileCatalogue } from "../../catalogue/compile.ts";
import { readAllEvidence } from "../../catalogue/evidence.ts";
import { PLATFORM_IDS, type PlatformId } from "../../platforms/ids.ts";
import { newerThan } from "../../resolver/versions.ts";
import { DRIVERS } from "../drivers.ts";
import { recordReleases } from "../evidence-writer.ts";
import { publishedReleases } from "../releases/registry.ts";
import { type Pace, shareOf, sweep } from "../sweep/sweep.ts";
import { isEmpty, stillOwed, type Work, workFor } from "../sweep/work.ts";
import { changesOn, type ReleaseChanges } from "./changes.ts";

/** Asks the registry for a platform's releases, and writes them down. */
export async function refreshReleases(platform: PlatformId): Promise<string[]> {
  const releases = await publishedReleases(DRIVERS[platform].npmPackage);
  recordReleases(platform, releases);
  return releases;
}

async function newWork(platform: PlatformId, baseline: string): Promise<Work[]> {
  const releases = await refreshReleases(platform);
  const newest = readAllEvidence(baseline, platform).at(-1)?.version;
  const newer = newest ? newerThan(releases, newest) : releases.slice(-1);
  // The last watch may have been stopped halfway through the newest release.
  const unfinished = newest && newer.length === 0 && !isEmpty(stillOwed(workFor(platform, newest)));
  return (unfinished ? [newest] : newer).map((version) => workFor(platform, version));
}

/** Sweeps the releases that are newer than the evidence below `baseline`, and says what they change. */
export async function watch(
  baseline: string,
  shard: [number, number],
  pace: Pace,
): Promise<ReleaseChanges[]> {
  const all = await Promise.all(PLATFORM_IDS.map((platform) => newWork(platform, baseline)));
  const work = shareOf(all.flat(), shard);
  await sweep(work.map(stillOwed), pace);
  const catalogue = compileCatalogue();
  return work.map(({ platform, version }) => changesOn(catalogue, platform, version));
}
