import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Command } from "commander";
import { checkBranch } from "../../reports/check/check.ts";
import { EXIT } from "../../system/exit-code.ts";
import { jsonText, print } from "../../system/output.ts";
import { checkText } from "../check-text.ts";
import { type SharedFlags, withFlags } from "../flags.ts";
import { annotation, asPlainText, isInWorkflow, withoutCommands } from "../github-workflow.ts";

interface Flags extends SharedFlags {
  base: string;
}

function run({ base, policy, json }: Flags): void {
  const result = checkBranch({
    cwd: process.cwd(),
    home: homedir(),
    ref: base,
    policyFile: policy && resolve(policy),
  });
  const { findings } = result;
  if (findings.some(({ outcome }) => outcome === "breach")) process.exitCode = EXIT.finding;

  // The lines are joined here, because there may be more than a call can take as arguments.
  if (json) print(withoutCommands(jsonText(result)));
  else if (!isInWorkflow()) print(checkText(result).join("\n"));
  else print([...findings.map(annotation), ...asPlainText(checkText(result))].join("\n"));
}

export function define(command: Command): void {
  withFlags(command, "policy", "json")
    .requiredOption("--base <ref>", "the branch or commit to compare with, such as origin/main")
    .action(run);
}
