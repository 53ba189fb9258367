import type { Command } from "commander";
import { InputError } from "../system/errors.ts";
import { EXIT } from "../system/exit-code.ts";
import { warn } from "../system/output.ts";
import type { SharedFlags } from "./flags.ts";
import { askQuestion, hasTerminal } from "./terminal.ts";

export interface WritingFlags extends SharedFlags {
  dryRun?: true;
  yes?: true;
  check?: true;
  dropUnmet?: true;
  out?: string;
}

/** Adds the flags of a command that changes settings. */
export function withWritingFlags(command: Command): Command {
  return command
    .option("--dry-run", "show the diff and change nothing")
    .option("-y, --yes", "do not ask")
    .option("--out <dir>", "with --scope managed: work below DIR instead of /")
    .hook("preAction", () => {
      const { out, scope } = command.opts<WritingFlags>();
      if (out === "") throw new InputError("--out needs a folder.");
      if (out && scope !== "managed") throw new InputError("--out needs --scope managed.");
    });
}

/** Whether the user agrees to the changes shown. If not, prints why and sets the exit code. */
export async function hasConsent({ dryRun, yes, json }: WritingFlags): Promise<boolean> {
  if (dryRun) {
    warn("Dry run: nothing was changed.");
    return false;
  }
  if (yes) return true;
  if (json || !hasTerminal()) {
    warn("Nothing was changed, as there is nobody to ask. Add --yes to make these changes.");
    process.exitCode = EXIT.badInput;
    return false;
  }
  if (/^y(es)?$/.test((await askQuestion("Make these changes? [y/N] ")) ?? "")) return true;
  warn("Nothing was changed.");
  process.exitCode = EXIT.finding;
  return false;
}
