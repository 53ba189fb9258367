import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Evidence } from "../../model/evidence-schema.ts";
import { evidenceSchema } from "../../model/evidence-schema.ts";
import type { PlatformId } from "../../model/ids.ts";
import type { MeasuredSystem } from "../../model/systems.ts";
import { compareVersions } from "../../system/compare-versions.ts";
import { InputError } from "../../system/errors.ts";
import { validate } from "../../system/validate.ts";

function evidenceFolder(root: string, platform: PlatformId, os: MeasuredSystem): string {
  return join(root, "evidence", platform, os === "linux" ? "" : os);
}

export function evidenceFile(
  root: string,
  platform: PlatformId,
  version: string,
  os: MeasuredSystem = "linux",
): string {
  return join(evidenceFolder(root, platform, os), `${version}.json`);
}

export function releasesFile(root: string, platform: PlatformId): string {
  return join(root, "evidence", `${platform}.releases.txt`);
}

/** What the lab saw on one release, if it has run there. */
export function readEvidence(
  root: string,
  platform: PlatformId,
  version: string,
  os: MeasuredSystem = "linux",
): Evidence | undefined {
  const file = evidenceFile(root, platform, version, os);
  if (!existsSync(file)) return undefined;
  const evidence = validate(evidenceSchema, JSON.parse(readFileSync(file, "utf8")), file);
  if (evidence.os === os) return evidence;
  throw new InputError(`These results are from ${evidence.os}, and this folder is for ${os}.`, {
    file,
  });
}

/** All of a platform's evidence from one system, oldest release first. */
export function readAllEvidence(
  root: string,
  platform: PlatformId,
  os: MeasuredSystem = "linux",
): Evidence[] {
  const folder = evidenceFolder(root, platform, os);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((name) => name.match(/^(\d+\.\d+\.\d+)\.json$/)?.[1] ?? [])
    .sort(compareVersions)
    .flatMap((version) => readEvidence(root, platform, version, os) ?? []);
}

/** The releases that the registry listed when the lab last asked. */
export function readReleases(root: string, platform: PlatformId): string[] {
  const file = releasesFile(root, platform);
  return existsSync(file) ? readFileSync(file, "utf8").split(/\s+/).filter(Boolean) : [];
}
