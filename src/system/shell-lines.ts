import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { findProgram } from "./programs.ts";

/** Git for Windows' `bash.exe`. The one in System32 starts WSL, which is another machine. */
export function findGitBash(env = process.env): string | undefined {
  const git = findProgram("git", env.PATH);
  // `git.exe` is in the installation's `cmd` folder, or in `mingw64/bin`.
  const installations = [
    ...(git ? [join(dirname(git), ".."), join(dirname(git), "..", "..")] : []),
    ...(env.ProgramFiles ? [join(env.ProgramFiles, "Git")] : []),
  ];
  return installations.map((folder) => join(folder, "bin", "bash.exe")).find(existsSync);
}

/** Plain words, words in double quotes, `&&` and `||`. */
const SAME_IN_CMD = /^(?:[\w ./:@=+,-]|"[\w ./:@=+,-]*"|&&|\|\|)+$/;

/** Whether cmd.exe reads a line as `sh` does. It would take `; b` for arguments, and never run `b`. */
export const readsAlikeInCmd = (line: string): boolean => SAME_IN_CMD.test(line);

export interface LineCommand {
  program: string;
  args: string[];
  /** To add to the environment. */
  env?: Record<string, string>;
  windowsVerbatimArguments?: true;
}

/** The command that runs a POSIX shell line on this system. Throws if there is none. cmd.exe gets `withoutSh`. */
export function commandForLine(
  line: string,
  { sh = "/bin/sh", withoutSh = line } = {},
): LineCommand {
  if (process.platform !== "win32") return { program: sh, args: ["-c", line] };
  const bash = findGitBash();
  if (bash) {
    // Git Bash splits its command line by rules of its own, so the line goes in a variable.
    const args = ["-c", 'eval "$ABP_LINE"'];
    return { program: bash, args, env: { ABP_LINE: line } };
  }
  if (!readsAlikeInCmd(withoutSh)) {
    throw new Error("This line needs a POSIX shell. Install Git for Windows, which has one.");
  }
  const program = process.env.ComSpec ?? "cmd.exe";
  return { program, args: ["/d", "/s", "/c", `"${withoutSh}"`], windowsVerbatimArguments: true };
}
