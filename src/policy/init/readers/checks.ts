import type { Clause } from "../clauses.ts";
import type { Repository } from "../repository.ts";
import { listCodeSpans, withCodeMasked } from "../sentences.ts";
import { toGlobs } from "./paths.ts";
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

const BEFORE =
  "(?:before|prior to)(?: (?:each|every|any|you|an?|your|making|creating|opening|submitting|open|create))*";
const AFTER = "after(?: (?:each|every|any|all|you|make|making))*";

/** When a check is due, and the command that must wait for it. Without one, it is due at the turn's end. */
const MOMENTS: [words: string, command?: string][] = [
  [`${BEFORE} commit(?:s|ting)?(?: changes| code)?`, "git commit"],
  [`${BEFORE} push(?:ing)?(?: changes)?`, "git push"],
  [`${BEFORE} (?:PRs?|pull requests?)`, "gh pr create"],
  [`${AFTER} (?:code |file )?(?:changes?|edits?)`],
  [
    `${AFTER} (?:changing|editing|modifying|altering|change|edit|modify) (?:code(?: or tests)?|dependencies|${CODE_SPANS})`,
  ],
  [
    "before (?:finishing|you finish|handoff|handing (?:off|back)|prompting for input|(?:completing|ending) (?:a|the|your) (?:task|turn))",
  ],
];
const MOMENT = `(?:${MOMENTS.map(([words]) => words).join("|")})(?!\\w)`;
const HAS_MOMENT = new RegExp(`\\b${MOMENT}`, "i");
const PURPOSE =
  "(?: (?:to|so|for|and (?:fix|make sure|ensure)|locally|in sequence|first)\\b[^`]*?)?";
const REMARK = "(?: \\([^`]*\\))?";
const RUN = `${ALWAYS}(?:run|execute):? (.+?)${PURPOSE}`;
const FORMS = [
  new RegExp(`^${RUN} ${MOMENT}${PURPOSE}(?: \\(.*\\))?(?::? (${CODE_SPANS}))?$`, "i"),
  new RegExp(`^${MOMENT}${REMARK}[,:]? (?:you )?${RUN}${REMARK}$`, "i"),
  new RegExp(`^${MOMENT}${REMARK}: (${CODE_SPANS})${REMARK}$`, "i"),
  new RegExp(
    `^${ALWAYS}(format|lint|test|type.?check)(?: (?:the |your )?(?:code|changes))? ${MOMENT}$`,
    "i",
  ),
  new RegExp(`^(.+?) \\(?required ${MOMENT}\\)?$`, "i"),
  new RegExp(`^(?:all )?(.+?) must pass ${MOMENT}$`, "i"),
];
const UNDER_MOMENT = new RegExp(
  `^(?:${ALWAYS}run:? )?(${CODE_SPANS})(?: (?:to|for|passes|must pass)\\b.*| \\(.*\\))?$`,
  "i",
);
const MOMENT_AS_CONTEXT = new RegExp(
  `^(?:(?:required|checks?|checklist|always|run|these|the following)[ :]+)*(${MOMENT})(?:,? (?:always )?run(?: these| the following)?)?\\W*$`,
  "i",
);
const NOT_WITHOUT = new RegExp(`^${NEVER} (.+?) without (?:first )?running (.+?)(?: first)?$`, "i");
const POINTS_TO_CODE = /^(?:these|this|the following)(?: commands?| checks?)?$/i;

/** The words for a task, and the names that a repository may give it. */
const TASKS: [RegExp, string[]][] = [
  [/^(the )?(tests?|test suite)$/i, ["test"]],
  [/^(the )?lint(er|ers|ing)?$/i, ["lint"]],
  [/^(the )?type.?check(s|er|ing)?$/i, ["typecheck", "type-check"]],
  [/^(the )?format(ter)?$/i, ["format", "fmt"]],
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
  const command = MOMENTS.find(([words]) => new RegExp(`^${words}$`, "i").test(moment))?.[1];
  if (command) return { kind: "check-before", params: { command: [command], run } };
  const isScoped = moment.includes("`") || moment.endsWith("dependencies");
  const path = moment.includes("`")
    ? toGlobs(moment, repository)
    : repository.packageManagers.map(({ manifest }) => manifest);
  if (isScoped && !path?.length) return undefined;
  return { kind: "check-before-done", params: withValues({ run, path: isScoped ? path : [] }) };
}

/** "Run `make lint` before you commit", and what stands under "Before each commit". */
export const readCheck: Reader = (clause, repository) => {
  const { before, context, code } = clause;
  const text = clause.text.replace(NOT_WITHOUT, (_, deed: string, check: string) =>
    /^add (new )?dependencies$/i.test(deed)
      ? `After changing dependencies, run ${check}`
      : `Before you ${deed}, run ${check}`,
  );
  const moment = HAS_MOMENT.exec(text)?.[0];
  if (moment) {
    const [, object, named] = FORMS.map((form) => form.exec(text)).find(Boolean) ?? [];
    const onlyMoment = MOMENT_AS_CONTEXT.test(text) ? "these" : undefined;
    const what = named ?? object ?? onlyMoment;
    return what ? toReading(moment, toCommands(what, clause, repository), repository) : undefined;
  }
  const above = MOMENT_AS_CONTEXT.exec(context)?.[1];
  if (!above || before) return undefined;
  const isBare = !withCodeMasked(text) || /^(always )?run\b[^`]*$/i.test(text);
  const run = isBare
    ? codeCommands(code[0] ?? "")
    : listCodeSpans(UNDER_MOMENT.exec(text)?.[1] ?? "");
  return toReading(above, run, repository);
};
