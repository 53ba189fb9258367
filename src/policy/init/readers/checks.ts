import type { Clause } from "../clauses.ts";
import type { Repository } from "../repository.ts";
import { listCodeSpans, withCodeMasked } from "../sentences.ts";
import { findWaitingCommand, findWatchedPaths, MOMENT } from "./moments.ts";
import {
  ALWAYS,
  AND,
  CODE_SPANS,
  hasPlaceholder,
  isCommand,
  NEVER,
  type Reader,
  type Reading,
  withValues,
} from "./reader.ts";

const HAS_MOMENT = new RegExp(`\\b${MOMENT}`, "i");
const PURPOSE =
  "(?:,? (?:to|so|for|and (?:fix|make sure|ensure|address|commit)|locally|in sequence|first|automatically)\\b[^`]*?)?";
const REMARK = "(?: \\([^`]*\\))?";
const ENSURE = "(?:ensure|make sure|verify|confirm)(?: that)?";
const CHECK_VERB = "(?:format|lint|test|build|check|verify|validate|type.?check)";
/** The ways to ask for a check. In each, the one group is what must run. */
const DEMANDS = [
  `(?:run|execute):? (.+?)${PURPOSE}`,
  `${ENSURE} (.+?) (?:pass(?:es)?|succeeds?)`,
  "(.+?) must (?:pass|succeed|be run)",
  `${CHECK_VERB}(?: [a-z]+){0,3} (?:with|using|via|by running) (${CODE_SPANS})`,
  `(${CHECK_VERB})(?: (?:the |your )?(?:code|changes))?`,
];
const DEMAND = `${ALWAYS}(?:${DEMANDS.join("|")})`;
/** In each, the last group that matches is what must run. */
const FORMS = [
  `${DEMAND}${REMARK},? ${MOMENT}${PURPOSE}(?: \\(.*\\))?(?::? (${CODE_SPANS}))?`,
  `${MOMENT}${REMARK}[,:]? (?:you )?${DEMAND}${REMARK}(?:: (${CODE_SPANS}))?`,
  `${MOMENT}${REMARK}: (${CODE_SPANS})${REMARK}`,
  `(.+?) (?:\\(?required|\\((?:always )?run) ${MOMENT}\\)?`,
].map((form) => new RegExp(`^${form}$`, "i"));
const RUN_AT_MOMENT = new RegExp(`^(?:${ALWAYS}run(?: this| it)?|required) ${MOMENT}$`, "i");

/** The words of a checklist, which put no condition on a check. */
const FILLER =
  "(?:required|checks?|checklist|always|run|these|this|the|following|all|commands?|steps?|you|must|should|please|ensure|make sure|verify|pass(?:es)?|that|locally|in order|code|tests?|lint(?:er|ing)?|format(?:ter|ting)?|type(?:s|.?check(?:s|ing)?)?|build|with|and)";
const UNDER_MOMENT = new RegExp(
  `^(?:${FILLER}:? )*\\(?(${CODE_SPANS})\\)?(?: (?:to|for|passes|succeeds|must pass|and fix)\\b.*| \\(.*\\))?$`,
  "i",
);
const MOMENT_AS_CONTEXT = new RegExp(
  `^(?:${FILLER}[ :]+)*(${MOMENT})(?:[ ,:]+${FILLER})*\\W*$`,
  "i",
);
const PRE_COMMIT_LIST = /^pre-commit (checks|checklist|requirements)\W*$/i;
const NOT_WITHOUT = new RegExp(`^${NEVER} (.+?) without (?:first )?running (.+?)(?: first)?$`, "i");
const POINTS_TO_CODE = /^(?:these|this|the following)(?: commands?| checks?)?$/i;
/** Which tests are meant depends on the change, so a command beside these words is an example. */
const DEPENDS_ON_CHANGE = /(?<!-)\b(affected|relevant|related|specific|targeted|appropriate)\b/i;

/** The words for a task, and the names that a repository may give it. */
const TASKS: [RegExp, string[]][] = [
  [/^(all |the |full )*(tests?|test suite)$/i, ["test"]],
  [/^(all |the )?lint(s|er|ers|ing| checks?)?$/i, ["lint"]],
  [/^(the )?type.?check(s|er|ing)?$/i, ["typecheck", "type-check"]],
  [/^(the )?(code )?format(ter|ting)?$/i, ["format", "fmt"]],
  [/^(the )?build$/i, ["build"]],
];

function findTask(words: string, { tasks, files }: Repository): string | undefined {
  const hookRunner = /^`?(pre-commit|prek)`?$/.exec(words)?.[1];
  if (hookRunner && files.includes(".pre-commit-config.yaml")) {
    return `${files.includes("uv.lock") ? "uv run " : ""}${hookRunner} run --all-files`;
  }
  const names = TASKS.find(([pattern]) => pattern.test(words))?.[1] ?? [];
  return names.map((name) => tasks.get(name)).find(Boolean);
}

function codeCommands(code: string): string[] {
  return code
    .split("\n")
    .map((line) => line.replace(/^\$ |(^|\s)#.*/g, "").trim())
    .filter(Boolean);
}

/** The commands that the object of "run" stands for. */
function toCommands(
  object: string,
  { code: [code] }: Clause,
  repository: Repository,
): (string | undefined)[] {
  if (code !== undefined && !object.includes("`")) return codeCommands(code);
  if (POINTS_TO_CODE.test(object)) return [];
  const explained = /^[^`]*\((`[^`]+`)\)$/.exec(object)?.[1];
  const parts =
    (explained ?? object).match(new RegExp(`(?:\`[^\`]+\`|(?!${AND})[^\`])+|${AND}`, "g")) ?? [];
  return parts
    .filter((part) => !new RegExp(`^${AND}$`).test(part))
    .map((part) => findTask(part, repository) ?? /^`([^`]+)`$/.exec(part)?.[1]);
}

/** A command that never ends, or that is one of the steps after the check, is no check. */
function isCheck(command: string | undefined, repository: Repository): command is string {
  if (
    !command ||
    hasPlaceholder(command) ||
    /\b(watch|dev|serve|start)\b|^(git|gh|cd) |\\$/.test(command)
  )
    return false;
  return isCommand(command, repository) || /^[a-z][\w-]* \S/.test(command);
}

function toReading(
  moment: string,
  run: (string | undefined)[],
  repository: Repository,
): Reading | undefined {
  if (run.length === 0 || !run.every((each) => isCheck(each, repository))) return undefined;
  const command = findWaitingCommand(moment);
  if (command) return { kind: "check-before", params: { command: [command], run } };
  const path = findWatchedPaths(moment, repository);
  return path && { kind: "check-before-done", params: withValues({ run, path }) };
}

/** The words for what must run, in a clause that says when. */
function findObject({ text, before }: Clause): string | undefined {
  // "`make lint` - run before committing"
  if (RUN_AT_MOMENT.test(text)) return /^(`[^`]+`)[^`.]*$/.exec(before)?.[1] ?? "these";
  const groups = FORMS.map((form) => form.exec(text))
    .find(Boolean)
    ?.slice(1);
  return groups?.findLast(Boolean) ?? (MOMENT_AS_CONTEXT.test(text) ? "these" : undefined);
}

/** "Run `make lint` before you commit", and what stands under "Before each commit". */
export const readCheck: Reader = (clause, repository) => {
  const { before, context, code } = clause;
  const text = clause.text.replace(NOT_WITHOUT, (_, deed: string, check: string) =>
    /^add (new )?dependencies$/i.test(deed)
      ? `After changing dependencies, run ${check}`
      : `Before you ${deed}, run ${check}`,
  );
  if (DEPENDS_ON_CHANGE.test(withCodeMasked(text))) return undefined;
  const moment = HAS_MOMENT.exec(text)?.[0];
  if (moment) {
    const what = findObject({ ...clause, text });
    return what ? toReading(moment, toCommands(what, clause, repository), repository) : undefined;
  }
  const above = PRE_COMMIT_LIST.test(context)
    ? "before commit"
    : MOMENT_AS_CONTEXT.exec(context)?.[1];
  if (!above || before) return undefined;
  const isBare = !withCodeMasked(text) || /^(always )?run\b[^`]*$/i.test(text);
  const run = isBare
    ? codeCommands(code[0] ?? "")
    : listCodeSpans(UNDER_MOMENT.exec(text)?.[1] ?? "");
  return toReading(above, run, repository);
};
