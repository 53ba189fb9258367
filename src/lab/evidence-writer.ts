import type { Evidence } from "../model/evidence-schema.ts";
import type { PlatformId } from "../model/ids.ts";
import type { MeasuredSystem } from "../model/systems.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { packageFile } from "../system/package-files.ts";
import { currentResult } from "./catalogue/current-result.ts";
import { evidenceFile, readEvidence, releasesFile } from "./catalogue/evidence.ts";
import { examItems } from "./catalogue/exam.ts";
import { readRecipes } from "./catalogue/recipe-files.ts";
import { recordRuntime } from "./catalogue/runtime-revision.ts";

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

/** Adds to a release's evidence, and drops the results that no longer count. */
export function recordEvidence(
  platform: PlatformId,
  version: string,
  found: Partial<Pick<Evidence, "behaviours" | "results">>,
  os: MeasuredSystem = "linux",
): void {
  const root = packageFile();
  const before = readEvidence(root, platform, version, os);
  const items = readRecipes(root)
    .filter((recipe) => recipe.platform === platform)
    .flatMap(examItems);
  const kept = items.flatMap((item) => {
    const result = found.results?.[item.key] ?? currentResult(item, before);
    return result ? [[item.key, result]] : [];
  });
  recordRuntime(root, platform);
  writeAtomically(
    evidenceFile(root, platform, version, os),
    formatEvidence({
      schema: 1,
      platform,
      version,
      os,
      arch: process.arch,
      behaviours: { ...before?.behaviours, ...found.behaviours },
      results: Object.fromEntries(kept),
    }),
  );
}

export function recordReleases(platform: PlatformId, releases: string[]): void {
  writeAtomically(releasesFile(packageFile(), platform), `${releases.join("\n")}\n`);
}
