import { once } from "node:events";
import { text } from "node:stream/consumers";
import * as z from "zod";
import { compareVersions } from "../../system/compare-versions.ts";
import { errorMessage } from "../../system/errors.ts";
import { stringAt, tryParseJson, valueAt } from "../../system/json.ts";
import { startProgram } from "../../system/programs.ts";

/** Runs npm, which knows the machine's registry, proxy and certificates. */
export async function npmJson(args: string[]): Promise<unknown> {
  const child = startProgram("npm", [...args, "--json"]);
  child.stdin.end();
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close").catch((error: unknown) => {
      throw new Error(`npm ${args[0]} failed: ${errorMessage(error)}`);
    }),
  ]);
  const answer = tryParseJson(stdout);
  if (status === 0) return answer;
  const summary = stringAt(valueAt(answer, ["error"]), "summary");
  throw new Error(`npm ${args[0]} failed: ${summary ?? stderr.trim()}`);
}

/** A field's values. From npm 12 a single value comes in an array too. */
async function viewValues(spec: string, field: string): Promise<[string, ...string[]]> {
  const answer = await npmJson(["view", spec, field]);
  const values = z.tuple([z.string()], z.string()).safeParse([answer].flat(2));
  if (!values.success) throw new Error(`The registry gives no ${field} for ${spec}.`);
  return values.data;
}

/** A field of one release, such as `dist.integrity`. */
export async function viewField(spec: string, field: string): Promise<string> {
  return (await viewValues(spec, field))[0];
}

/** A package's stable releases, oldest first. */
export async function publishedReleases(npmPackage: string): Promise<string[]> {
  const versions = await viewValues(npmPackage, "versions");
  return versions.filter((version) => /^\d+\.\d+\.\d+$/.test(version)).sort(compareVersions);
}
