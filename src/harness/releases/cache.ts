import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { errorMessage, InputError } from "../../system/errors.ts";
import { ensureFolder } from "../../system/regular-files.ts";
import { cacheFolder } from "../../system/user-folders.ts";
import { npmJson, viewField } from "./registry.ts";

const CACHE_LIMIT_BYTES = 9e9;

/** A release could not be downloaded, or was not what the registry says. */
export class FetchError extends InputError {}

const run = promisify(execFile);

function folderSize(folder: string): number {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => lstatSync(join(folder, path)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
}

/** Removes the least recently used releases until the rest fit. The newest always stays. */
export function trimCache(cache: string, limit: number): void {
  const newestFirst = readdirSync(cache)
    .filter((name) => !name.startsWith("."))
    .map((name) => join(cache, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  let total = 0;
  for (const [index, folder] of newestFirst.entries()) {
    total += folderSize(folder);
    if (index > 0 && total > limit) rmSync(folder, { recursive: true, force: true });
  }
}

/** Throws unless the bytes have the SHA-512 that the registry publishes for them. */
export function checkIntegrity(spec: string, tarball: Uint8Array, published: string): void {
  const actual = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
  if (!published.split(/\s+/).includes(actual)) {
    throw new Error(`The download of ${spec} does not match its published integrity.`);
  }
}

async function download(spec: string, scratch: string): Promise<string> {
  const integrity = await viewField(spec, "dist.integrity");
  // npm gets a cache of its own, or it would keep a second, unbounded copy of every release.
  const options = [
    "--ignore-scripts",
    "--pack-destination",
    scratch,
    "--cache",
    join(scratch, "npm"),
  ];
  await npmJson(["pack", spec, "--loglevel=error", ...options]);
  const tarball = readdirSync(scratch).find((name) => name.endsWith(".tgz")) ?? "";
  checkIntegrity(spec, readFileSync(join(scratch, tarball)), integrity);

  const unpacked = join(scratch, "release");
  mkdirSync(unpacked);
  // The paths are relative, since GNU tar reads a drive letter as the name of a host.
  const args = ["-xzf", tarball, "-C", "release", "--strip-components=1", "--no-same-owner"];
  await run("tar", args, { cwd: scratch });
  if (process.platform !== "win32") await run("chmod", ["-R", "a+rX", unpacked]);
  return unpacked;
}

/** The folder that holds `name@version` unpacked. No script of the package is run. */
export async function fetchRelease(spec: string): Promise<string> {
  const cache = join(cacheFolder(), "releases");
  const folder = join(cache, spec.replace(/[^\w.-]+/g, "_"));
  if (!existsSync(folder)) {
    ensureFolder(cache);
    const scratch = mkdtempSync(join(cache, ".download-"));
    try {
      const unpacked = await download(spec, scratch).catch((error: unknown) => {
        throw new FetchError(`Could not fetch ${spec}. ${errorMessage(error)}`);
      });
      // Another process may have fetched it meanwhile.
      if (!existsSync(folder)) renameSync(unpacked, folder);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
    utimesSync(folder, new Date(), new Date());
    trimCache(cache, CACHE_LIMIT_BYTES);
  }
  utimesSync(folder, new Date(), new Date());
  return folder;
}
