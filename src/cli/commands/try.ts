import type { Command } from "commander";
import type { Judgement, Verdict } from "../../kinds/gate/verdict.ts";
import { judgeCall } from "../../kinds/judge.ts";
import { rulesActing } from "../../kinds/kinds.ts";
import type { Action } from "../../model/tool-call.ts";
import { loadPolicy } from "../../policy/load.ts";
import { guessDialect } from "../../shell/cmdlet-pattern.ts";
import { UNKNOWN } from "../../shell/line.ts";
import { InputError } from "../../system/errors.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import { type SharedFlags, withFlags } from "../flags.ts";
import { policyFileFromFlags } from "../policy-file.ts";
import { readOnlyWorlds } from "../read-only-world.ts";

interface Flags extends SharedFlags {
  read?: string;
  write?: string;
  content?: string;
  powershell?: boolean;
}

const LABELS: Record<Verdict["outcome"], string> = {
  refuse: "blocks it",
  ask: "asks first",
  unknown: "cannot tell",
  pending: "has a check, which try does not run",
  met: "is met",
  allowed: "lets it through, as a person allowed",
};

function headlineText({ outcome, verdicts }: Judgement): string {
  if (outcome === "refuse") return "Blocked.";
  if (outcome === "ask") return "A person would be asked first.";
  const waits = verdicts.some((each) => each.outcome === "pending" && each.rule.mode !== "observe");
  return waits ? "Allowed if its checks pass." : "Allowed.";
}

function verdictText({ rule, outcome, reason, instead }: Verdict): string[] {
  const label = rule.mode === "observe" ? "only observes, and would log it" : LABELS[outcome];
  return [
    "",
    ...wrap(`Rule ${rule.id} ${label}: ${rule.text}`),
    ...wrap(reason, "  "),
    ...(instead ? wrap(instead, "  Instead: ") : []),
  ];
}

/** Prints each reason for an unknown verdict once, with the rules that share it. */
function unknownVerdictsText(verdicts: Verdict[]): string[] {
  const reasons = new Set(verdicts.map(({ reason }) => reason));
  return [...reasons].flatMap((reason) => {
    const ids = verdicts.filter((each) => each.reason === reason).map(({ rule }) => rule.id);
    const rules = `${ids.length > 1 ? "rules" : "rule"} ${ids.join(", ")}`;
    return ["", ...wrap(`${reason} A gate logs that for ${rules}, and does not stop it.`)];
  });
}

const powerShellQuote = (word: string): string =>
  /^[\w./\\:=*+-]+$/.test(word) ? word : `'${word.replaceAll("'", "''")}'`;

/** What the arguments ask about: a shell command, or the call of a file tool. */
function actionFromArguments(words: string[], { read, write, content, powershell }: Flags): Action {
  // Several arguments were already split by a shell, so quote them to prevent a second split.
  const quote = powershell ? powerShellQuote : shellQuote;
  const command = (words.length === 1 ? words : words.map(quote)).join(" ");
  if ([command.trim(), read, write].filter(Boolean).length > 1)
    throw new InputError("Give one of a command, --read and --write.");
  if (content !== undefined && !write) throw new InputError("--content needs --write.");
  if (powershell && (read || write)) throw new InputError("--powershell needs a command.");
  if (read) return { type: "read", path: read };
  if (write) return { type: "write", path: write, added: content ?? UNKNOWN };
  if (!command.trim()) throw new InputError('Give a command: abp-recipes try "git push --force"');
  return { type: "shell", command, dialect: powershell ? "powershell" : guessDialect(command) };
}

async function tryAction(words: string[], flags: Flags): Promise<void> {
  const action = actionFromArguments(words, flags);
  const asked =
    action.type === "shell" ? { command: action.command } : { [action.type]: action.path };
  const { policy, file } = loadPolicy(policyFileFromFlags(flags));
  const call = { tool: action.type, input: asked, cwd: process.cwd(), actions: [action] };
  const judgement = await judgeCall(policy.rules, call, readOnlyWorlds(file)());
  const { outcome, verdicts } = judgement;
  process.exitCode = outcome === "allow" ? EXIT.fine : EXIT.finding;

  if (flags.json) {
    const rows = verdicts.map(({ rule: { id, kind, mode, text }, ...ruling }) => ({
      rule: id,
      kind,
      mode,
      text,
      ...ruling,
    }));
    printJson({ ...asked, outcome, verdicts: rows });
    return;
  }
  print(
    headlineText(judgement),
    ...verdicts.filter((each) => each.outcome !== "unknown").flatMap(verdictText),
    ...unknownVerdictsText(verdicts.filter((each) => each.outcome === "unknown")),
  );
  if (rulesActing("before-call", policy.rules).length === 0) {
    warn("No rule in the policy is a gate. A `kind:` bullet makes it one.");
  }
}

export function define(command: Command): void {
  withFlags(command, "policy", "json")
    .argument("[command...]", "the command line, best in quotes")
    .option("--powershell", "read the command as PowerShell, and not as Bash")
    .option("--read <path>", "judge a read of this file by the read tool")
    .option("--write <path>", "judge a write of this file by the write tool")
    .option("--content <text>", "with --write: the file's new text")
    .showHelpAfterError('Put the command in quotes: abp-recipes try "git push --force"')
    .action(tryAction);
}
