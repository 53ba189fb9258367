import { lstatSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Command } from "commander";
import { type Lifted, liftRules } from "../../policy/init/lift.ts";
import { readInstructions } from "../../policy/init/read-instructions.ts";
import { STARTER_RULES } from "../../policy/init/starter.ts";
import { type NewRule, policyText } from "../../policy/init/write-policy.ts";
import { InputError } from "../../system/errors.ts";
import { print, printJson, wrap } from "../../system/output.ts";
import { findProjectRoot } from "../../system/project-root.ts";
import { ensureFolder } from "../../system/regular-files.ts";

interface Options {
  from?: string;
  policy?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .option("--from <file>", "lift the hard rules of a CLAUDE.md or AGENTS.md")
    .option("--policy <file>", "where to write it (default: ABP.md in the project)")
    .option("--json", "print one JSON object")
    .action(init);
}

function init({ from, policy, json }: Options): void {
  const file = policy ?? relative(".", join(findProjectRoot(process.cwd()), "ABP.md"));
  if (lstatSync(file, { throwIfNoEntry: false })) {
    throw new InputError("This exists already, and init never overwrites. Edit it, or move it.", {
      file,
    });
  }
  const { rules, leftOut }: Lifted =
    from === undefined ? { rules: STARTER_RULES, leftOut: [] } : liftRules(readInstructions(from));
  if (!rules.length) {
    const message = 'No hard rules ("never", "always", "must") found. Run init without --from.';
    throw new InputError(message, { file: from ?? file });
  }

  ensureFolder(dirname(file));
  writeFileSync(file, policyText(rules), { flag: "wx" });
  if (json) printJson({ file, rules, leftOut });
  else print(...summaryText(file, { rules, leftOut }, from));
}

function summaryText(file: string, { rules, leftOut }: Lifted, from?: string): string[] {
  const section = (title: string, wanted: (rule: NewRule) => boolean): string[] => {
    const lines = rules.flatMap((rule, index) => {
      const kind = rule.kind === "keep-in-view" ? "" : ` [${rule.kind}]`;
      return wanted(rule) ? wrap(rule.text + kind, `${index + 1}. `.padStart(6)) : [];
    });
    return lines.length ? ["", title, ...lines] : [];
  };
  const count = `${rules.length} ${rules.length === 1 ? "rule" : "rules"}`;
  return [
    ...wrap(`Wrote ${file} with ${count}${from ? ` from ${from}` : ""}.`),
    ...section(
      "To be enforced:",
      ({ kind, mode }) => kind !== "keep-in-view" && mode === "enforce",
    ),
    ...section(
      'Given a kind, and only counted until you delete "mode: observe":',
      ({ mode }) => mode === "observe",
    ),
    ...section(
      "Left as prose, kept in view but not enforced:",
      ({ kind }) => kind === "keep-in-view",
    ),
    ...(leftOut.length ? ["", "Left out, as they would be read as keys:"] : []),
    ...leftOut.flatMap((text) => wrap(text, "    - ")),
    "",
    "Read it over, then run `abp-recipes install`.",
  ];
}
