import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CheckedCli, Machine } from "../../doctor/diagnosis.ts";
import { environmentVariables, type Variable } from "../../doctor/variables.ts";
import type { CliSetup } from "../cli-setup.ts";

const RELEASE_VARIABLE = "COPILOT_CLI_DIST_DIR";

/** The folders in which the CLI looks for the releases that it has unpacked or downloaded. */
function listCaches({ env, home }: Machine): string[] {
  return [
    env.COPILOT_PKG_CACHE_HOME,
    env.COPILOT_CACHE_HOME,
    join(home, "Library", "Caches", "copilot"),
    env.LOCALAPPDATA && join(env.LOCALAPPDATA, "copilot"),
    join(env.XDG_CACHE_HOME || join(home, ".cache"), "copilot"),
    env.COPILOT_HOME || join(home, ".copilot"),
  ].flatMap((folder) => folder || []);
}

/**
 * The program runs the newest release in the user's cache. In a scratch home it would fall back to
 * the one that it was built with, and another version would be tried than the one that is reported.
 */
function releaseVariables({ machine, label, origin }: CheckedCli): Variable[] {
  if (origin !== "detected") return [];
  const value = listCaches(machine)
    .map((cache) => join(cache, "pkg", `${machine.os}-${process.arch}`, label))
    .find((folder) => existsSync(join(folder, ".extraction-complete")));
  return value ? [{ name: RELEASE_VARIABLE, value, source: "environment" }] : [];
}

export function copilotCliSetup(cli: CheckedCli): CliSetup {
  const inherited = environmentVariables(cli.machine).filter(
    ({ name }) => name !== RELEASE_VARIABLE || cli.origin === "detected",
  );
  return {
    variables: [...releaseVariables(cli), ...inherited],
    switchVariables: [RELEASE_VARIABLE],
    wrapperVariables: [],
    switchKeys: [],
    leftOut: [],
  };
}
