import { spawn } from "node:child_process";
import { delimiter, dirname } from "node:path";
import type { RunOptions, RunResult } from "../../kinds/gate/world.ts";
import { errorMessage } from "../../system/errors.ts";
import { killTree, OWN_PROCESS_GROUP } from "../../system/programs.ts";
import { commandForLine } from "../../system/shell-lines.ts";

const KEPT_CHARACTERS = 2000;

/** How long output may go on arriving from something that the script left running. */
const DRAIN_MILLISECONDS = 200;

/**
 * The hook's environment, without the variables that change how bash runs a line. The launcher may
 * have found Node outside PATH, so its folder is added last.
 */
function scriptEnvironment(): NodeJS.ProcessEnv {
  const { SHELLOPTS: _options, BASHOPTS: _bashOptions, BASH_ENV: _file, ...env } = process.env;
  // Only `process.env` itself finds the `Path` of Windows under this name.
  const folders = [process.env.PATH || "/usr/bin:/bin", dirname(process.execPath)];
  return { ...env, PATH: folders.join(delimiter) };
}

/** Runs a POSIX shell line. At its deadline, it and all that it started are ended. */
export function runScript(
  script: string,
  { cwd, seconds, withoutSh }: RunOptions,
): Promise<RunResult> {
  return new Promise<RunResult>((resolve) => {
    const { program, args, env, ...options } = commandForLine(script, { sh: "sh", withoutSh });
    const child = spawn(program, args, {
      ...options,
      ...OWN_PROCESS_GROUP,
      cwd,
      env: { ...scriptEnvironment(), ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    let output = "";
    let timedOut = false;
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output = (output + text).slice(-KEPT_CHARACTERS);
      });
    }
    const end = (): void => killTree(child);
    const deadline = setTimeout(() => {
      timedOut = true;
      end();
    }, seconds * 1000);
    process.once("exit", end);
    child.on("exit", () => {
      process.off("exit", end);
      clearTimeout(deadline);
      setTimeout(() => {
        child.stdout.destroy();
        child.stderr.destroy();
      }, DRAIN_MILLISECONDS).unref();
    });
    child.on("error", (error) => {
      clearTimeout(deadline);
      resolve({ passed: false, timedOut, output: error.message });
    });
    child.on("close", (status) => resolve({ passed: status === 0, timedOut, output }));
  }).catch((error: unknown) => ({ passed: false, timedOut: false, output: errorMessage(error) }));
}
