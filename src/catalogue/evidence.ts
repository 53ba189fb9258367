import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { PLATFORM_IDS, type PlatformId } from "../platforms/ids.ts";
import { compareVersions } from "../resolver/versions.ts";
import { OUTCOMES } from "../vocabulary.ts";
import { behaviourValueSchema } from "./catalogue-schema.ts";
import { validate } from "./validate.ts";

const resultSchema = z.strictObject({
  outcome: z.enum(OUTCOMES),
  saw: z.string().optional().describe("What went against the check, or why there is no verdict."),
  date: z.iso.date(),
  fingerprint: z.string().describe("Of the config, the check and the runtime revision."),
});
export type Result = z.infer<typeof resultSchema>;

const measurementSchema = z.strictObject({
  value: behaviourValueSchema,
  date: z.iso.date(),
  revision: z.int(),
});

/** `evidence/<platform>/<version>.json` */
export const evidenceSchema = z.strictObject({
  schema: z.literal(1),
  platform: z.enum(PLATFORM_IDS),
  version: z.string(),
  os: z.string(),
  arch: z.string(),
  behaviours: z.record(z.string(), measurementSchema),
  results: z.record(z.string(), resultSchema).describe('By "recipe scope kind check".'),
});
export type Evidence = z.infer<typeof evidenceSchema>;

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
