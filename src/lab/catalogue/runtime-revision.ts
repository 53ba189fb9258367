// A subscriber must not take results that were made with another runtime than its own. So each runtime
// that the lab has measured has a number, by which the two tell whose is newer.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { PlatformId } from "../../model/ids.ts";
import { writeAtomically } from "../../system/atomic-write.ts";
import { runtimeDigest } from "../fingerprint/runtime.ts";

/** Release 0.1.0 has revision 1, and no digest. */
const FIRST_LISTED = 2;

const runtimesFile = (root: string, platform: PlatformId): string =>
  join(root, "evidence", `${platform}.runtimes.txt`);

/** The digest of each runtime that has been measured, oldest first, ending in today's. */
function listRuntimes(root: string, platform: PlatformId): string[] {
  const file = runtimesFile(root, platform);
  const listed = existsSync(file) ? readFileSync(file, "utf8").split(/\s+/).filter(Boolean) : [];
  const current = runtimeDigest(platform);
  return listed.at(-1) === current ? listed : [...listed, current];
}

export function runtimeRevision(root: string, platform: PlatformId): number {
  return FIRST_LISTED + listRuntimes(root, platform).length - 1;
}

export function recordRuntime(root: string, platform: PlatformId): void {
  writeAtomically(runtimesFile(root, platform), `${listRuntimes(root, platform).join("\n")}\n`);
}
