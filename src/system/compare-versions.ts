import SemVer from "semver/classes/semver.js";
import { memoize } from "./memoize.ts";

const parseVersion = memoize((version) => new SemVer(version, { loose: true }));

/** Orders `x.y.z` versions, oldest first. */
export function compareVersions(a: string, b: string): number {
  return parseVersion(a).compareMain(parseVersion(b));
}

/** Whether the version in `text` is older than that in `than`. False if either holds none. */
export function isOlder(text: string, than: string): boolean {
  const [version, other] = [text, than].map((each) => /\d+\.\d+\.\d+/.exec(each)?.[0]);
  return version !== undefined && other !== undefined && compareVersions(version, other) < 0;
}
