import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as z from "zod";
import { compareVersions } from "../../system/compare-versions.ts";
import { errorMessage } from "../../system/errors.ts";
import { stringAt } from "../../system/json.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";

/** Runs npm, which knows the machine's registry, proxy and certificates. */
export async function npmJson(args: string[]): Promise<unknown> {
  try {
    const { stdout } = await promisify(execFile)("npm", [...args, "--json"], {
      maxBuffer: 1 << 26,
    });
    return JSON.parse(stdout);
  } catch (error) {
    const { stdout = "" } = error as { stdout?: string };
    const summary = tryOrUndefined(() => stringAt(JSON.parse(stdout).error, "summary"));
    throw new Error(`npm ${args[0]} failed: ${summary ?? errorMessage(error)}`);
  }
}

/** A package's stable releases, oldest first. */
export async function publishedReleases(npmPackage: string): Promise<string[]> {
  const versions = z.array(z.string()).parse(await npmJson(["view", npmPackage, "versions"]));
  return versions.filter((version) => /^\d+\.\d+\.\d+$/.test(version)).sort(compareVersions);
}
