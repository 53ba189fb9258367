import { readdirSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import type { ShellCommand, ShellLine } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import { readRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";

/** These start a command with the PATH that they were given. */
const PLAIN_WRAPPERS = "time timeout nice nohup";

/** These may change how the shell finds a program. */
const CHANGES_LOOKUP = "source . eval alias hash nvm conda mamba micromamba module sdk rvm";

function mayHideShim({ program, args }: ShellCommand, shimmed: string): boolean {
  const isVirtualEnvironment = /venv\/bin\/activate$/.test(args[0] ?? "");
  return isListed(CHANGES_LOOKUP, program) && !(isVirtualEnvironment && shimmed === "git");
}

/** Whether the shell would find this command of the line on the PATH that it started with. */
export function usesStartingPath(command: ShellCommand, line: ShellLine, text: string): boolean {
  const earlier = line.commands.slice(0, line.commands.indexOf(command));
  return (
    !command.word.includes("/") &&
    command.via.every((wrapper) => isListed(PLAIN_WRAPPERS, wrapper)) &&
    !/\bPATH\+?=|\bpath\+?=\(|\bunset\b[^;&\n]*\bPATH\b/.test(text) &&
    !earlier.some((each) => mayHideShim(each, command.program))
  );
}

/** Whether the start file still has our line, and no other hook's file may put a folder before the shims. */
export function shimsComeFirst(startFile: string, activationLine: string): boolean {
  const folder = dirname(startFile);
  const read = (file: string): string =>
    tryOrUndefined(() => readRegularFile(file).toString()) ?? "";
  const texts = (tryOrUndefined(() => readdirSync(folder)) ?? [])
    .filter((name) => extname(name) === extname(startFile))
    .map((name) => read(join(folder, name)));
  return (
    read(startFile).includes(activationLine) &&
    !texts.some((text) => /\bPATH=(?!"?\$\{?PATH\b)/.test(text))
  );
}
