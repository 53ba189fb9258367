import {
  type ChildProcess,
  type ChildProcessWithoutNullStreams,
  type SpawnOptionsWithoutStdio,
  type SpawnSyncOptions,
  type SpawnSyncReturns,
  spawn,
  spawnSync,
} from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import crossSpawn from "cross-spawn";
import which from "which";
import { tryOrUndefined } from "./try-or-undefined.ts";

const IS_WINDOWS = process.platform === "win32";

/** The file that a name stands for on PATH. Windows would look in the current folder first. */
export function findProgram(name: string, path = process.env.PATH ?? ""): string | undefined {
  const folders = path.split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  for (const folder of folders.filter(Boolean)) {
    const file = which.sync(join(folder, name), { nothrow: true });
    if (file) return file;
  }
  return undefined;
}

const isBatchFile = (file: string): boolean => /\.(cmd|bat)$/i.test(file);

/** The last line of the `.cmd` file that npm, pnpm or Yarn writes for a package's program. */
const SHIM_TARGET = /"%~?dp0%?\\([^"%]+\.(?:exe|[cm]?js))"\s+%\*/i;

/**
 * The command that starts a program. One behind a package manager's `.cmd` shim is started directly,
 * because cmd.exe cuts an argument at a line break and reads its quotes a second time.
 */
export function commandBehind(file: string): string[] {
  const name = isBatchFile(file) && SHIM_TARGET.exec(readFileSync(file, "utf8"))?.[1];
  const target = name && join(dirname(file), ...name.split("\\"));
  if (!target || !existsSync(target)) return [file];
  return /\.exe$/i.test(target) ? [target] : [process.execPath, target];
}

function toCommand(program: string, args: string[]): [string, string[]] {
  if (!IS_WINDOWS) return [program, args];
  // With no file found, a name that cannot exist gives the caller the usual ENOENT.
  const file = isAbsolute(program) ? program : findProgram(program);
  const [first = "", ...leading] = file ? commandBehind(file) : [`${program}.not-on-path.exe`];
  return [first, [...leading, ...args]];
}

/** `spawn`, for a program that may be a `.cmd` file on Windows. */
export function startProgram(
  program: string,
  args: string[],
  options: SpawnOptionsWithoutStdio = {},
): ChildProcessWithoutNullStreams {
  const [file, words] = toCommand(program, args);
  const start = isBatchFile(file) ? crossSpawn : spawn;
  return start(file, words, { windowsHide: true, ...options }) as ChildProcessWithoutNullStreams;
}

/** `spawnSync`, for a program that may be a `.cmd` file on Windows. */
export function runProgram(
  program: string,
  args: string[],
  options: SpawnSyncOptions = {},
): SpawnSyncReturns<string> {
  const [file, words] = toCommand(program, args);
  return (isBatchFile(file) ? crossSpawn.sync : spawnSync)(file, words, {
    windowsHide: true,
    ...options,
    encoding: "utf8",
  });
}

/** The `spawn` options that let `killTree` reach all that a program starts. */
export const OWN_PROCESS_GROUP = { detached: !IS_WINDOWS, windowsHide: true };

/** Ends a program that was started with `OWN_PROCESS_GROUP`, and all that it started. */
export function killTree(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  if (!IS_WINDOWS) {
    tryOrUndefined(() => process.kill(-pid, "SIGKILL"));
  } else if (child.exitCode === null && child.signalCode === null) {
    // Windows soon gives the id of a process that has ended to another.
    const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    runProgram(taskkill, ["/F", "/T", "/PID", String(pid)]);
  }
  child.kill("SIGKILL");
}
