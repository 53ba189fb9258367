import type { WalkState } from "../bash/scope.ts";
import { followWords } from "../bash/simple-command.ts";
import { withSlashes } from "../builtin.ts";
import type { Redirect } from "../line.ts";

/** Splits a command line as a Windows program does. */
export function splitCommandLine(text: string): string[] {
  const words = text.match(/(?:"[^"]*"?|[^\s"]+)+/g) ?? [];
  return words.map((word) => word.replaceAll('"', ""));
}

/** Follows a program that PowerShell or cmd starts. Windows finds it in any letter case. */
export function followProgram(
  [name = "", ...args]: string[],
  redirects: Redirect[],
  state: WalkState,
): string {
  if (/\.(ps1|bat)$/i.test(name)) state.line.doubts.add("it runs a script");
  const word = withSlashes(name).replace(/(?<=^|\/)[^/.]+$/, (program) => program.toLowerCase());
  return followWords([word, ...args], {}, redirects, state);
}
