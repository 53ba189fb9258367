import { behaviourValues } from "../../resolver/behaviour.ts";
import { nodeAt } from "../../system/json-text.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding } from "../finding.ts";
import { readSmallText } from "../folders.ts";
import { type HookCommand, hookLocations, readHookCommand } from "../hook-command.ts";
import { type HookEntry, isOurs } from "../hook-entries.ts";
import { ifObserved, lacks, versionText, wasObserved } from "../observed.ts";
import { fragilePathFindings, missingScriptFindings } from "../script-findings.ts";
import type { SettingsFile } from "../settings-file.ts";
import { TOOL_EVENTS } from "./names.ts";

const PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR";

/** Variable names that a hook's author might expect to contain the tool call. */
const CALL_VARIABLE =
  /\bCLAUDE_(TOOL|FILE|BASH_COMMAND|COMMAND)\w*|(?<=\$\{?)(TOOL_(INPUT|NAME|OUTPUT|RESULT)\w*|FILE_PATHS?\b|CLAUDE_PROJECT_DIR\b(?!:?-))/g;
const READS_INPUT = /\bjq\b|\$\(cat\b|stdin|\bread -|readFileSync\(0/i;
const REFUSES = /(\bexit[ (]+|\breturn |exitCode ?= ?)2\b|["'](deny|block|ask)\\*["']/;
const EXITS_1 = /\bexit[ (]+1\b/;
const FAILS_CLOSED = /\|\|\s*(exit 2|\{[^|]*exit 2;?\s*\})[\s;'"]*$/;

function variableFindings(
  cli: CheckedCli,
  entry: HookEntry,
  { text }: HookCommand,
  files: SettingsFile[],
): Finding[] {
  const isSetByUser = (name: string): boolean =>
    new RegExp(`\\b${name} ?=[^=]|\\b(read|for)\\b[^\\n;$]* ${name}\\b`).test(text) ||
    files.some(({ root }) => nodeAt(root, ["env", name]));
  const names = [...new Set(text.match(CALL_VARIABLE))].filter((name) => !isSetByUser(name));
  return names.flatMap((name) => {
    // A hook that also reads stdin may use the variable only as a fallback, and the lab measures
    // only tool hooks.
    const isDead = !READS_INPUT.test(text) && TOOL_EVENTS.includes(entry.event);
    const message = `$${name} is not set on ${versionText(cli)}, so the hook sees an empty text.`;
    const fix =
      name === PROJECT_VARIABLE
        ? "Upgrade."
        : "Read the call from standard input: jq -r .tool_input.file_path";
    return ifObserved(
      cli,
      finding("unset-variable", isDead ? "error" : "warning", entry, message, fix),
      "hook-variables",
      lacks(name),
    );
  });
}

function gateFindings(
  cli: CheckedCli,
  entry: HookEntry,
  line: string,
  { text }: HookCommand,
): Finding[] {
  if (entry.event !== "PreToolUse") return [];
  const { onFailure, async } = entry.handler;
  if (async === true && REFUSES.test(text)) {
    const message = "This gate runs in the background, so the call does not wait for its refusal.";
    return ifObserved(
      cli,
      finding("gate-fails-open", "warning", entry, message, 'Remove "async".'),
      "async-lets-through",
    );
  }
  const knowsOnFailure = wasObserved(cli, "on-failure-is-ignored") === "no";
  if (FAILS_CLOSED.test(line) || (onFailure === "block" && knowsOnFailure)) return [];
  if (REFUSES.test(text)) {
    const message = "If this gate crashes or its program is missing, the call runs.";
    const fix = knowsOnFailure
      ? 'Add "onFailure": "block", once it exits 0 for what it allows.'
      : 'End the command with "|| exit 2", once it exits 0 for what it allows.';
    return ifObserved(
      cli,
      finding("gate-fails-open", "warning", entry, message, fix),
      "missing-script-lets-through",
    );
  }
  if (!EXITS_1.test(text)) return [];
  const message = "This gate exits 1 and never 2, so it blocks nothing.";
  return ifObserved(
    cli,
    finding("gate-exits-1", "warning", entry, message, "Exit 2 to block."),
    "exit-1-lets-through",
  );
}

function outputFindings(cli: CheckedCli, entry: HookEntry, command: HookCommand): Finding[] {
  const { printedFiles, printsText, text } = command;
  if (entry.event === "PostCompact") {
    const meansToInject = printedFiles.length > 0 || text.includes("additionalContext");
    if (!meansToInject && !printsText) return [];
    const message = "What a PostCompact hook prints is not handed to the agent.";
    const fix = 'Use SessionStart with the matcher "compact".';
    return ifObserved(
      cli,
      finding("post-compact-output", meansToInject ? "error" : "warning", entry, message, fix),
      "post-compact-is-silent",
    );
  }
  const size = printedFiles.reduce((sum, file) => sum + readSmallText(file).trim().length, 0);
  if (size === 0 || wasObserved(cli, "stdout-events", lacks(entry.event)) === "yes") return [];
  const caps = cli.versions.flatMap((version) =>
    behaviourValues(cli.evidence, "output-cap", version),
  );
  const cap = Math.min(...caps.filter((each) => typeof each === "number"));
  const message = `This hook prints ${size} characters. On ${versionText(cli)} the agent gets only a preview of more than ${cap}.`;
  const fix = "Shorten the text, split it over several hooks, or import it in CLAUDE.md.";
  return ifObserved(
    cli,
    finding("output-over-cap", "warning", entry, message, fix),
    "output-cap",
    (value) => typeof value === "number" && size > value,
  );
}

/** With `args` no shell reads the command, but the CLI still fills in the project's folder. */
function toCommandLine({ type, command, args, shell }: HookEntry["handler"]): string | undefined {
  if (type !== "command" || typeof command !== "string" || shell === "powershell") return undefined;
  if (!Array.isArray(args)) return command;
  const words = [command, ...args].map((word) => shellQuote(String(word))).join(" ");
  return words.replaceAll(`\${${PROJECT_VARIABLE}}`, () => `'"$${PROJECT_VARIABLE}"'`);
}

/** The findings from reading a hook's command and scripts, without running them. */
export function commandFindings(
  cli: CheckedCli,
  entry: HookEntry,
  files: SettingsFile[],
): Finding[] {
  const line = toCommandLine(entry.handler);
  // Our own scripts are checked against their install's lock.
  if (line === undefined || isOurs(entry)) return [];
  const command = readHookCommand(line, PROJECT_VARIABLE, hookLocations(cli.machine, entry));
  return [
    ...missingScriptFindings(cli, entry, command),
    ...fragilePathFindings(cli, entry, command),
    ...variableFindings(cli, entry, command, files),
    ...gateFindings(cli, entry, line, command),
    ...outputFindings(cli, entry, command),
  ];
}
