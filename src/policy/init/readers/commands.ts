import type { Repository } from "../repository.ts";
import { listCodeSpans } from "../sentences.ts";
import {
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
  ["force[- ]push(?:ing|es)?", () => ["git push --force"]],
  [`(?:create|open|submit) ${PR}`, () => ["gh pr create"]],
  [`merge ${PR}`, () => ["gh pr merge"]],
  [`comment on ${PR}`, () => ["gh pr comment"]],
  [`(?:create|open|file) ${ISSUE}`, () => ["gh issue create"]],
  [`comment on ${ISSUE}`, () => ["gh issue comment"]],
  ["(?:create|cut|publish) (?:a )?releases?", () => ["gh release create"]],
  ["amend(?: a commit| commits)?", () => ["git commit --amend"]],
  ["rebase", () => ["git rebase"]],
  [
    "(?:commit|(?:create|make) (?:a |git )?commits?)(?: (?:your |any )?changes| code| anything)?",
    () => ["git commit"],
  ],
  ["push(?: changes| commits| code)?(?: to (?:a |the )?remote)?", () => ["git push"]],
  [
    "(?:skip|bypass|disable) (?:the )?(?:git |commit |pre-commit )?hooks(?: with `--no-verify`)?|(?:use|pass|commit with) `--no-verify`",
    () => ["git commit --no-verify", "git push --no-verify"],
  ],
  [
    "(?:add|introduce|install) (?:a |any )?(?:new )?(?:third.party |external )?(?:dependenc(?:y|ies)|librar(?:y|ies))(?: or (?:tools|tooling|packages))?|install (?:new )?packages",
    ({ packageManagers }) => packageManagers.flatMap(({ add }) => add ?? []),
  ],
  [
    "(?:start|run) (?:the |a )?dev(?:elopment)? server",
    ({ tasks }) => [tasks.get("dev") ?? []].flat(),
  ],
];

const RUN = `(?:run|execute|use|invoke|call)(?: ${THESE})?:? ${CODE_SPANS}(?: commands?)?`;
const DEED = `(?:${[...DEEDS.map(([words]) => words), RUN].join("|")})`;
// After a bare comma, "use" or "run" starts the remedy.
const FORBIDDEN = clausePattern(
  `(?:${NEVER}|no(?= force)) (${DEED}(?:(?!, ?(?:use|run) )${AND}${DEED})*)(?: locally)?`,
);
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
      (!/^(us|invok|call)/i.test(deed) &&
        /^[\w./][\w./-]*( \S+)*$/.test(span) &&
        !hasPlaceholder(span));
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

const DRAFTS = clausePattern(
  `(?:always |must )?(?:open|create|mark) (?:your |all )?${PR} as (?:a )?drafts?`,
);

/** "Open pull requests as drafts". */
export const readDraftsOnly: Reader = ({ text }) => {
  const wanted = ["gh pr create --draft"];
  const params = { command: ["gh pr create"], except: wanted, instead: wanted };
  return DRAFTS.test(text) ? { kind: "forbid-command", params } : undefined;
};
