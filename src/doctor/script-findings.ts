import { existsSync, statSync } from "node:fs";
import type { CheckedCli } from "./diagnosis.ts";
import { type Finding, finding } from "./finding.ts";
import { readSmallText } from "./folders.ts";
import type { HookCommand, Script } from "./hook-command.ts";
import type { HookEntry } from "./hook-entries.ts";
import { isOurs } from "./hook-entries.ts";
import { ifObserved } from "./observed.ts";

/** Paths that are missing from a fresh clone until its dependencies are installed. */
const INSTALLED_LATER = /[\\/](node_modules|\.?venv)[\\/]/;

function startFindings(cli: CheckedCli, entry: HookEntry, script: Script): Finding[] {
  const { word, path, direct, optional } = script;
  if (!existsSync(path)) {
    if (optional) return [];
    const isShared =
      entry.scope === "user" && path.startsWith(cli.machine.project) && !word.startsWith("/");
    const severity = isShared || INSTALLED_LATER.test(path) ? "warning" : "error";
    const message = `${word} does not exist, so this ${entry.event} hook fails each time.`;
    return [
      finding("script-missing", severity, entry, message, "Correct the path, or remove the hook."),
    ];
  }
  if (!direct || cli.machine.os === "win32" || statSync(path).mode & 0o111) return [];
  const message = `${word} is not executable, so this ${entry.event} hook fails each time.`;
  return [finding("script-not-executable", "error", entry, message, `Run: chmod +x "${path}"`)];
}

/** A shell line that ends in one of these no longer means the same with a carriage return after it. */
const BROKEN_BY_CARRIAGE_RETURN =
  /^[^#\n]*(\b(then|do|in|fi|done|esac|exit( \d+)?|set -\w+( \w+)?)|[{}\\])\r$/m;

function lineEndFindings(
  cli: CheckedCli,
  entry: HookEntry,
  { word, path, direct }: Script,
): Finding[] {
  const text = readSmallText(path);
  // The files of our own installs are checked against their lock.
  if (cli.machine.os === "win32" || isOurs(entry) || !text.includes("\r\n")) return [];
  const shebang = /^#!([^\n]*)/.exec(text)?.[1];
  const cannotStart = direct && shebang?.endsWith("\r");
  const isShell = shebang ? /\b(ba|da|z|k)?sh\b/.test(shebang) : direct || /\.(ba)?sh$/.test(path);
  if (!cannotStart && !isShell) return [];
  const effect = cannotStart
    ? `this ${entry.event} hook cannot start`
    : "the shell misreads the last word of each line";
  const severity = cannotStart || BROKEN_BY_CARRIAGE_RETURN.test(text) ? "error" : "warning";
  const fix = 'Save it with LF line ends, and give it "eol=lf" in .gitattributes.';
  return [
    finding("script-crlf", severity, entry, `${word} has CRLF line ends, so ${effect}.`, fix),
  ];
}

/** The scripts of a hook that cannot be started. */
export function missingScriptFindings(
  cli: CheckedCli,
  entry: HookEntry,
  command: HookCommand,
): Finding[] {
  return command.scripts.flatMap((script) => [
    ...startFindings(cli, entry, script),
    ...lineEndFindings(cli, entry, script),
  ]);
}

/** Reports paths in a hook that break after a `cd`, or in a project whose path has a space. */
export function fragilePathFindings(
  cli: CheckedCli,
  entry: HookEntry,
  command: HookCommand,
): Finding[] {
  const { projectFolder } = cli.platform.config;
  const isBeforeAnyCd = entry.event === "SessionStart" && entry.matcher === "startup";
  const relative = isBeforeAnyCd ? undefined : command.scripts.find((script) => script.relative);
  const found: Finding[] = [];
  if (relative) {
    const message = `${relative.word} is looked for in the agent's working directory, so the hook fails after a cd.`;
    const fix = `Write "${projectFolder}/${relative.word.replace(/^\.\//, "")}".`;
    found.push(
      ...ifObserved(
        cli,
        finding("relative-script", "warning", entry, message, fix),
        "relative-script-lets-through",
      ),
    );
  }
  if (command.splitsProjectFolder) {
    const isBroken = /\s/.test(cli.machine.project);
    const where = isBroken
      ? "here: the project's path has a space"
      : "where the project's path has a space";
    const message = `${projectFolder} is not in quotes, so the hook fails ${where}.`;
    const unquoted = finding(
      "unquoted-project-dir",
      isBroken ? "error" : "warning",
      entry,
      message,
      `Write "${projectFolder}".`,
    );
    found.push(...ifObserved(cli, unquoted, "unquoted-folder-lets-through"));
  }
  return found;
}
