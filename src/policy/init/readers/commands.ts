import type { Repository } from "../repository.ts";
import { listCodeSpans } from "../sentences.ts";
import {
  ALWAYS,
  AND,
  CODE_SPANS,
  clausePattern,
  findRemedy,
  hasPlaceholder,
  isCommand,
  isListedUnder,
  NEVER,
  type Reader,
  THESE,
  withValues,
} from "./reader.ts";

const PR = "(?:an? |any )?(?:PRs?|pull requests?)";
const ISSUE = "(?:an? |any )?(?:github )?issues?";

/** Deeds that people name in words, and the commands that do them. */
const DEEDS: [words: string, commands: (repository: Repository) => string[]][] = [
  ["force[- ]push(?:ing)?", () => ["git push --force"]],
  [`(?:creat|open|submit)(?:e|t?ing)? ${PR}`, () => ["gh pr create"]],
  [`merg(?:e|ing) ${PR}`, () => ["gh pr merge"]],
  [`(?:creat|open|fil)(?:e|ing)? ${ISSUE}`, () => ["gh issue create"]],
  [`comment(?:ing)? on ${ISSUE}`, () => ["gh issue comment"]],
  ["(?:creat|cut|publish)(?:e|t?ing)? (?:a )?releases?", () => ["gh release create"]],
  ["amend(?:ing)?(?: a commit| commits)?", () => ["git commit --amend"]],
  [
    "(?:commit(?:ting)?|(?:create|make) (?:a )?commits?)(?: changes| code| anything)?",
    () => ["git commit"],
  ],
  ["push(?:ing)?(?: changes| commits)?(?: to (?:a |the )?remote)?", () => ["git push"]],
  [
    "(?:skip|bypass)(?:p?ing)? (?:the )?(?:git |commit |pre-commit )?hooks|(?:use|pass) `--no-verify`",
    () => ["git commit --no-verify", "git push --no-verify"],
  ],
  [
    "(?:add|introduc)(?:e|ing)? (?:a |any )?(?:new )?(?:third.party |external )?(?:dependenc(?:y|ies)|librar(?:y|ies))",
    ({ packageManagers }) => packageManagers.flatMap(({ add }) => add ?? []),
  ],
];

const RUN = `(?:run|running|execute|use|using)(?: ${THESE})?:? ${CODE_SPANS}(?: commands?)?`;
const DEED = `(?:${[...DEEDS.map(([words]) => words), RUN].join("|")})`;
// After a bare comma, "use" or "run" starts the remedy.
const DEED_LIST = `(${DEED}(?:(?!, ?(?:use|run) )${AND}${DEED})*)(?: directly| yourself| automatically)?`;
const CONSENT =
  "[^,`]*\\b(?:ask(?:s|ed|ing)?|request(?:s|ed)?|instruct(?:s|ed)|told|approval|permission|confirmation|consent)(?: (?:you|for|it|to|do|so|first|by|from|the|user|explicitly))*";

const FORBIDDEN = clausePattern(`${NEVER} ${DEED_LIST}`);
const NEEDS_CONSENT = [
  clausePattern(`${NEVER} ${DEED_LIST},? (?:unless|until|without)${CONSENT}`),
  clausePattern(`only ${DEED_LIST} (?:when|if|after)${CONSENT}`),
  clausePattern(`${DEED_LIST} only (?:when|if|after)${CONSENT}`),
  clausePattern(`${ALWAYS}ask(?: the user| first| for permission)? before(?: you)? ${DEED_LIST}`),
];
const LISTED = clausePattern(`(?:(?:forbidden|prohibited|no):? )?(${CODE_SPANS})(?: \\(.*\\))?`);
const LIST_OF_FORBIDDEN =
  /^(forbidden|prohibited|banned)( [a-z]+){0,2}\W*$|^(commands to )?(never|do not) run\W*$/i;

/** The commands of a list of deeds. Undefined if one of them is unknown. */
function toCommands(list: string, repository: Repository): string[] | undefined {
  const deeds = list.match(new RegExp(`${DEED}(?=${AND}|$)`, "gi")) ?? [];
  const lists = deeds.map((deed) => {
    const known = DEEDS.find(([words]) => new RegExp(`^(?:${words})$`, "i").test(deed));
    if (known) return known[1](repository);
    // "Never use `any`" is about code, so after "use" only a known program counts.
    const isRun = (span: string): boolean =>
      isCommand(span, repository) ||
      (!/^us/i.test(deed) && /^[\w./][\w./-]*( \S+)*$/.test(span) && !hasPlaceholder(span));
    return listCodeSpans(deed).every(isRun) ? listCodeSpans(deed) : [];
  });
  return lists.every(({ length }) => length > 0) ? lists.flat() : undefined;
}

/** "Never run `make clean`", "Never force-push", and a command in a list of forbidden ones. */
export const readForbiddenCommand: Reader = (clause, repository) => {
  const { text } = clause;
  const isListed =
    /^(forbidden|prohibited|no)\b/i.test(text) || isListedUnder(LIST_OF_FORBIDDEN, clause);
  const spans = isListed ? LISTED.exec(text)?.[1] : undefined;
  const list = FORBIDDEN.exec(text)?.[1] ?? (spans && `use ${spans}`);
  const command = list ? toCommands(list, repository) : undefined;
  if (!command) return undefined;
  const remedy = findRemedy(clause);
  // What is run in its place, such as a package script, may well start it.
  const isWrapped = remedy && command.every((each) => !each.startsWith(`${remedy.split(" ")[0]} `));
  return {
    kind: "forbid-command",
    params: withValues({
      command,
      instead: remedy ? [remedy] : [],
      "in-scripts": isWrapped ? ["no"] : [],
    }),
  };
};

/** "Never commit unless asked", and "Ask before you push". */
export const readCommandNeedingConsent: Reader = ({ text }, repository) => {
  const list = NEEDS_CONSENT.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  const command = list ? toCommands(list, repository) : undefined;
  return command && { kind: "ask-first", params: { command } };
};

const NEEDED_OPTION = clausePattern(
  "always (?:pass|use|add|include) `(--[\\w-]+)`(?: (?:to|with|when running) `([^`]+)`)?",
);

/** "Always pass `--frozen` to `uv run`". An example in front of it may name the command. */
export const readNeededOption: Reader = ({ text, before }, repository) => {
  const [, option, named] = NEEDED_OPTION.exec(text) ?? [];
  const example = listCodeSpans(before).find((span) => span.includes(` ${option}`));
  const command = named ?? example?.split(` ${option}`)[0];
  if (!option || !command || !isCommand(command, repository)) return undefined;
  const wanted = [`${command} ${option}`];
  return {
    kind: "forbid-command",
    params: { command: [command], except: wanted, instead: wanted },
  };
};
