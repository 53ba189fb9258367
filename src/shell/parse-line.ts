import { isWindowsPath } from "../system/paths.ts";
import { followBash, startWalk } from "./bash/parse-line.ts";
import { assign, type WalkState } from "./bash/scope.ts";
import { followCmd } from "./cmd/follow.ts";
import { LimitError, MAX_BYTES } from "./limits.ts";
import type { Dialect, ShellContext, ShellLine } from "./line.ts";
import { followPowerShell } from "./powershell/follow.ts";

const DIALECTS: Record<Dialect, (script: string, state: WalkState) => string> = {
  bash: followBash,
  powershell: followPowerShell,
  cmd: followCmd,
};

/** The commands that a line would run. Throws a `LimitError` for one too large to judge. */
export function parseLine(
  source: string,
  place: ShellContext,
  dialect: Dialect = "bash",
): ShellLine {
  if (source.length > MAX_BYTES / 3 && new TextEncoder().encode(source).length > MAX_BYTES) {
    throw new LimitError("the command is over 1 MB");
  }
  const state = startWalk(source, place, DIALECTS);
  if (isWindowsPath(place.home)) assign(state.scope, "USERPROFILE", [place.home], true);
  DIALECTS[dialect](source, state);
  return state.line;
}

/**
 * Parses a line for a tool that runs the user's own shell. On Windows that is PowerShell, unless the
 * user has chosen Git Bash. The call does not say, so a line that only Bash accepts is read as Bash.
 */
export function parseSystemLine(source: string, place: ShellContext): ShellLine {
  if (!isWindowsPath(place.projectRoot)) return parseLine(source, place);
  const line = parseLine(source, place, "powershell");
  if (!line.doubts.has("it is not valid PowerShell")) return line;
  const asBash = parseLine(source, place);
  return asBash.doubts.has("it is not valid Bash") ? line : asBash;
}
