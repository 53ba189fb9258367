import type { Evidence } from "../model/evidence-schema.ts";
import type { PlatformId } from "../model/ids.ts";
import type { MeasuredSystem } from "../model/systems.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { packageFile } from "../system/package-files.ts";
import { evidenceFile, readEvidence, releasesFile } from "./catalogue/evidence.ts";
import { examItems } from "./catalogue/exam.ts";
import { readRecipes } from "./catalogue/recipe-files.ts";

/** One sorted line for each result, so that a diff shows just what changed. */
function formatEvidence({ behaviours, results, ...heading }: Evidence): string {
  const section = (name: string, entries: Record<string, object>): string => {
    const lines = Object.keys(entries)
      .sort()
      .map((key) => `\n    ${JSON.stringify(key)}: ${JSON.stringify(entries[key])}`);
    return `  "${name}": {${lines.join(",")}\n  }`;
  };
  const top = Object.entries(heading).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  return `{\n${[...top, section("behaviours", behaviours), section("results", results)].join(",\n")}\n}\n`;
}

/** Adds to a release's evidence, and drops the results of recipes and checks that are gone. */
export function recordEvidence(
  platform: PlatformId,
  version: string,
  found: Partial<Pick<Evidence, "behaviours" | "results">>,
  os: MeasuredSystem = "linux",
): void {
  const root = packageFile();
  const before = readEvidence(root, platform, version, os);
  const currentKeys = new Set(
    readRecipes(root)
      .flatMap(examItems)
      .map(({ key }) => key),
  );
  const results = Object.entries({ ...before?.results, ...found.results });
  writeAtomically(
    evidenceFile(root, platform, version, os),
    formatEvidence({
      schema: 1,
      platform,
      version,
      os,
      arch: process.arch,
      behaviours: { ...before?.behaviours, ...found.behaviours },
      results: Object.fromEntries(results.filter(([key]) => currentKeys.has(key))),
    }),
  );
}

export function recordReleases(platform: PlatformId, releases: string[]): void {
  writeAtomically(releasesFile(packageFile(), platform), `${releases.join("\n")}\n`);
}
