import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { OLDEST_NODE } from "../src/model/oldest-node.ts";
import { residentClient } from "../src/runtime/resident/client-script.ts";

const FOLDER = "src/runtime/launchers";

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

/** Writes the launchers to `dist/`, with the values that they share. `install` fills in the rest. */
export function buildLaunchers(): void {
  for (const name of readdirSync(FOLDER)) {
    const template = readFileSync(`${FOLDER}/${name}`, "utf8").replaceAll("\r\n", "\n");
    const filled = template.replace(/\{\{(\w+)\}\}/g, (whole, key: string) => VALUES[key] ?? whole);
    writeFileSync(`dist/${name}`, filled);
  }
}
