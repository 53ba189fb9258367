// The parts of the runtime that face a CLI or a shell. The decisions behind them have tests of their own.

import { readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import type { Assets } from "../../install/planning/assets.ts";
import { JOBS, type Job } from "../../model/hook-exchange.ts";
import type { PlatformId } from "../../model/ids.ts";
import { filterScript, filterStartLine } from "../../runtime/masking/filter-script.ts";
import { functionShimsScript } from "../../runtime/shims/function-shims.ts";
import { activationScript, shimScript } from "../../runtime/shims/shim-script.ts";
import { memoize } from "../../system/memoize.ts";
import { packageFile } from "../../system/package-files.ts";
import { renderLauncher } from "../launchers.ts";
import { codeLines, hashData } from "./digest.ts";
import { replayExchange } from "./exchange.ts";

const SAMPLE = {
  node: "/node",
  installFolder: "/install",
  platform: "platform",
  resident: "/resident",
  env: { HOME: "/home" },
  folder: "/shims",
  scope: "project",
  unwatched: ["status"],
};

/** The scripts that a job writes for the agent's shell. */
const SHELL_SCRIPTS: Partial<Record<Job, () => string[]>> = {
  shims: () => [shimScript({ ...SAMPLE, program: "git" }), activationScript("/shims", ["git"])],
  mask() {
    const filter = { ...SAMPLE, input: "{}", token: ":token:", failedFile: "/failed" };
    return [filterScript(filter), filterStartLine(filter, "/filter.sh")];
  },
};

const digestsByJob = memoize(
  (platform) =>
    new Map(
      JOBS.map((job) => [
        job,
        hashData([
          replayExchange(platform as PlatformId, job),
          SHELL_SCRIPTS[job]?.().map(codeLines),
        ]),
      ]),
    ),
);

export const jobDigest = (platform: PlatformId, job: Job): string | undefined =>
  digestsByJob(platform).get(job);

const minify = (source: string): string =>
  transformSync(source, { loader: "ts", format: "esm", minify: true }).code;

/**
 * Minified, so that its comments and local names do not count. The first pass picks new names by how often
 * each letter occurs in the source, and the second picks them again without its influence.
 */
function readModEntry(): string {
  return minify(
    minify(readFileSync(packageFile("src/runtime/claude-code-mod/register.ts"), "utf8")),
  );
}

let assets: Assets | undefined;

/** The files that an install copies, from the source. The two bundles of decisions are left empty. */
export function fingerprintedAssets(): Assets {
  const launcher = (name: string): string => codeLines(renderLauncher(name)).join("\n");
  assets ??= {
    runtime: "",
    start: "",
    launcher: launcher("hook.sh"),
    powerShellLauncher: launcher("hook.ps1"),
    managedLauncher: launcher("managed-hook.sh"),
    mod: { entry: readModEntry(), gate: "" },
  };
  return assets;
}

/** The scripts that run only on Windows. */
export function windowsScripts(): string[] {
  const shims = functionShimsScript({ ...SAMPLE, programs: ["git"] });
  return [fingerprintedAssets().powerShellLauncher, ...codeLines(shims)];
}

/** Changes with anything here that could change a result on this platform. */
export function runtimeDigest(platform: PlatformId): string {
  return hashData([
    fingerprintedAssets(),
    windowsScripts(),
    [...digestsByJob(platform).values()],
  ]).slice(0, 8);
}
