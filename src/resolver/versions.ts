import Range from "semver/classes/range.js";
import minVersion from "semver/ranges/min-version.js";
import type { CataloguePlatform } from "../model/catalogue-schema.ts";
import { compareVersions } from "../system/compare-versions.ts";
import { InputError } from "../system/errors.ts";

/** How many of these releases, which are oldest first, are older than a version. */
export function countOlder(releases: readonly string[], version: string): number {
  let [low, high] = [0, releases.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compareVersions(releases[middle] ?? version, version) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those of these releases, which are oldest first, that are newer than a version. */
export function newerThan(releases: readonly string[], version: string): string[] {
  return releases.slice(countOlder(releases, version)).filter((release) => release !== version);
}

const ranges = new Map<string, { parsed: Range; answers: Map<string, boolean> }>();

/** Whether a semver range includes a version. */
export function covers(range: string, version: string): boolean {
  const known = ranges.get(range) ?? { parsed: new Range(range), answers: new Map() };
  ranges.set(range, known);
  const answer = known.answers.get(version) ?? known.parsed.test(version);
  known.answers.set(version, answer);
  return answer;
}

/** The releases that a version flag selects. */
export interface VersionSelection {
  /** The version or range, normalised. */
  label: string;
  /** The one version, or every known release in the range, oldest first. Never empty. */
  versions: [string, ...string[]];
}

// A version as a CLI prints it: "v2.1.295", "2.1.295 (Some CLI)", "some-cli 0.145.0-alpha.1".
const PRINTED_VERSION = /^(?:[a-z][a-z-]+ )?[v=]?(\d+\.\d+\.\d+)(?:[-+][\w.+-]+)?(?: \(.*\))?$/i;

// Semver needs spaces around a range's hyphen, and reads "2.1.200-2.1.300" as a prerelease of 2.1.200.
const TIGHT_RANGE = /(\d+\.\d+\.\d+)(?:-|\s*(?:[–—]|\.\.)\s*)v?(?=\d+\.[\dx*])/g;
// The end of "2.1.200-300" or "2.1.200-latest" is meant as a version. No CLI names a prerelease so.
const SHORTENED_RANGE = /\d+\.\d+\.\d+-(?:\d{2,}|latest)(?![\w.-])/i;

function lowestVersion(range: string): string | undefined {
  try {
    return range ? minVersion(range)?.version.replace(/-.*/, "") : undefined;
  } catch {
    return undefined;
  }
}

/** Reads a version, a range or `latest`. */
export function selectVersions(text: string, platform: CataloguePlatform): VersionSelection {
  const asked = text.trim().replace(TIGHT_RANGE, "$1 - ");
  const newest = platform.releases.at(-1);
  const notAVersion = (): InputError =>
    new InputError(
      `"${text}" is not a version of ${platform.name}. Give a version such as ${newest}, a range such as ">=${newest}", or "latest".`,
    );
  if (SHORTENED_RANGE.test(asked)) throw notAVersion();

  const single = asked.toLowerCase() === "latest" ? newest : asked.match(PRINTED_VERSION)?.[1];
  if (single) {
    const version = single.split(".").map(Number).join(".");
    return { label: version, versions: [version] };
  }

  const lowest = lowestVersion(asked);
  if (!lowest) throw notAVersion();
  const [first = lowest, ...rest] = platform.releases.filter((release) => covers(asked, release));
  return { label: asked, versions: [first, ...rest] };
}
