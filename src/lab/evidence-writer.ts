import type { Evidence } from "../model/evidence-schema.ts";
import type { PlatformId } from "../model/ids.ts";
import { MEASURED_SYSTEMS, type MeasuredSystem } from "../model/systems.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { packageFile } from "../system/package-files.ts";
import { currentResult } from "./catalogue/current-result.ts";
import { evidenceFile, readAllEvidence, readEvidence, releasesFile } from "./catalogue/evidence.ts";
import { type ExamItem, examItems } from "./catalogue/exam.ts";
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

function listExamItems(platform: PlatformId): ExamItem[] {
  return readRecipes(packageFile())
    .filter((recipe) => recipe.platform === platform)
    .flatMap(examItems);
}

function currentResults(items: ExamItem[], evidence: Evidence | undefined): Evidence["results"] {
  return Object.fromEntries(
    items.flatMap((item) => {
      const result = currentResult(item, evidence);
      return result ? [[item.key, result]] : [];
    }),
  );
}

function writeEvidence(evidence: Evidence): void {
  const { platform, version, os } = evidence;
  writeAtomically(evidenceFile(packageFile(), platform, version, os), formatEvidence(evidence));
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
  recordRuntime(root, platform);
  writeEvidence({
    schema: 1,
    platform,
    version,
    os,
    arch: process.arch,
    behaviours: { ...before?.behaviours, ...found.behaviours },
    results: { ...currentResults(listExamItems(platform), before), ...found.results },
  });
}

/** Drops the results that no longer count, on every release and system. Returns how many. */
export function dropOutdatedResults(platform: PlatformId): number {
  const items = listExamItems(platform);
  const all = MEASURED_SYSTEMS.flatMap((os) => readAllEvidence(packageFile(), platform, os));
  let dropped = 0;
  for (const evidence of all) {
    const results = currentResults(items, evidence);
    const outdated = Object.keys(evidence.results).length - Object.keys(results).length;
    if (outdated > 0) writeEvidence({ ...evidence, results });
    dropped += outdated;
  }
  return dropped;
}

export function recordReleases(platform: PlatformId, releases: string[]): void {
  writeAtomically(releasesFile(packageFile(), platform), `${releases.join("\n")}\n`);
}
