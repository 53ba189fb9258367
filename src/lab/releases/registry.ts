import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as z from "zod";
import { compareVersions } from "../../system/compare-versions.ts";

/** Runs npm, which knows the machine's registry, proxy and certificates. */
export async function npmJson(args: string[]): Promise<unknown> {
  const { stdout } = await promisify(execFile)("npm", [...args, "--json"], { maxBuffer: 1 << 26 });
  return JSON.parse(stdout);
}

/** A package's stable releases, oldest first. */
export async function publishedReleases(npmPackage: string): Promise<string[]> {
  const versions = z.array(z.string()).parse(await npmJson(["view", npmPackage, "versions"]));
  return versions.filter((version) => /^\d+\.\d+\.\d+$/.test(version)).sort(compareVersions);
}
