import { DRIVERS } from "../harness/drivers.ts";
import { fetchRelease } from "../harness/releases/cache.ts";
import { publishedReleases, viewField } from "../harness/releases/registry.ts";
import type { CataloguePlatform } from "../model/catalogue-schema.ts";
import type { Platform } from "../platforms/platform.ts";
import { covers, selectVersions } from "../resolver/versions.ts";
import { InputError } from "../system/errors.ts";

/**
 * The one release that a version flag names. The registry is asked about `latest` and a range,
 * because the release to prove before an upgrade is often newer than the catalogue.
 */
export async function chooseRelease(
  platform: Platform,
  asked: string,
  known: CataloguePlatform,
): Promise<string> {
  const { npmPackage } = DRIVERS[platform.id];
  if (asked.trim().toLowerCase() === "latest") return viewField(npmPackage, "version");
  const { label, versions } = selectVersions(asked, known);
  if (label === versions[0]) return label;
  const newest = (await publishedReleases(npmPackage)).findLast((each) => covers(label, each));
  if (!newest) throw new InputError(`No release of ${platform.name} is in the range "${label}".`);
  return newest;
}

/** The command that starts a release, which is fetched unless the cache has it. */
export async function fetchCli(platform: Platform, version: string): Promise<string[]> {
  const { packageSpec, startCommand } = DRIVERS[platform.id];
  const folder = await fetchRelease(packageSpec(version));
  return startCommand(folder, process.execPath);
}
