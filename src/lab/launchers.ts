import { readFileSync } from "node:fs";
import { OLDEST_NODE } from "../model/oldest-node.ts";
import { residentClient } from "../runtime/resident/client-script.ts";
import { packageFile } from "../system/package-files.ts";

export const LAUNCHERS_FOLDER = packageFile("src/runtime/launchers");

/** The shell commands that a broken gate still lets run. None can do what a rule guards against. */
const REPAIR_COMMANDS = [
  "git status( -s| --short| --porcelain)?",
  "git diff --stat",
  "git (merge|rebase|cherry-pick|revert) --abort",
  "git checkout HEAD -- [.]abp",
  "(npx )?abp-recipes (doctor|install --yes( --scope user)?)",
  "node --version",
];

const VALUES: Record<string, string> = {
  oldestNode: String(OLDEST_NODE),
  residentClient: residentClient("export -p"),
  // A quote inside a JSON string is escaped, so this matches only a whole `command` value.
  // `grep -E` and PowerShell read it the same way.
  repairCall: `[{,] ?"command": ?"(${REPAIR_COMMANDS.join("|")})"[,}]`,
  repairAdvice:
    "Until the gate is repaired, these still run, each alone: `git status`, `git merge --abort`, `git checkout HEAD -- .abp`, `abp-recipes doctor` and `abp-recipes install --yes`.",
};

/** A launcher's text, with the values that they share. `install` fills in the rest. */
export function renderLauncher(name: string): string {
  const template = readFileSync(`${LAUNCHERS_FOLDER}/${name}`, "utf8").replaceAll("\r\n", "\n");
  return template.replace(/\{\{(\w+)\}\}/g, (whole, key: string) => VALUES[key] ?? whole);
}
