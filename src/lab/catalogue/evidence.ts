import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Evidence } from "../../model/evidence-schema.ts";
import { evidenceSchema } from "../../model/evidence-schema.ts";
import type { PlatformId } from "../../model/ids.ts";
import { compareVersions } from "../../system/compare-versions.ts";
import { validate } from "../../system/validate.ts";

export function evidenceFile(root: string, platform: PlatformId, version: string): string {
  return join(root, "evidence", platform, `${version}.json`);
}

export function releasesFile(root: string, platform: PlatformId): string {
  return join(root, "evidence", `${platform}.releases.txt`);
}

/** What the lab saw on one release, if it has run there. */
export function readEvidence(
  root: string,
  platform: PlatformId,
  version: string,
): Evidence | undefined {
  const file = evidenceFile(root, platform, version);
  if (!existsSync(file)) return undefined;
  return validate(evidenceSchema, JSON.parse(readFileSync(file, "utf8")), file);
}

/** All of a platform's evidence, oldest release first. */
export function readAllEvidence(root: string, platform: PlatformId): Evidence[] {
  const folder = join(root, "evidence", platform);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((name) => name.match(/^(\d+\.\d+\.\d+)\.json$/)?.[1] ?? [])
    .sort(compareVersions)
    .flatMap((version) => readEvidence(root, platform, version) ?? []);
}

/** The releases that the registry listed when the lab last asked. */
export function readReleases(root: string, platform: PlatformId): string[] {
  const file = releasesFile(root, platform);
  return existsSync(file) ? readFileSync(file, "utf8").split(/\s+/).filter(Boolean) : [];
}
