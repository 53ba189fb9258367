import type { WalkState } from "./bash/scope.ts";
import { UNKNOWN } from "./line.ts";
import { ownEntry } from "./programs/option-tables.ts";

/** What Windows sets these to. The folder for temporary files is read as `/tmp`, as Git Bash names it. */
const USUAL_VALUES: Record<string, string> = {
  USERPROFILE: "~",
  APPDATA: "~/AppData/Roaming",
  LOCALAPPDATA: "~/AppData/Local",
  TEMP: "/tmp",
  TMP: "/tmp",
  TMPDIR: "/tmp",
  COMSPEC: "cmd",
  PROGRAMFILES: "C:/Program Files",
  SYSTEMROOT: "C:/Windows",
  WINDIR: "C:/Windows",
};

/** The value of an environment variable, by its name in upper case. */
export function environmentValue(name: string, { scope, place }: WalkState): string {
  const usual = ownEntry(USUAL_VALUES, name)?.replace("~", () => place.home);
  return scope.variables.get(name)?.values[0] ?? usual ?? UNKNOWN;
}
