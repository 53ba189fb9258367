import type { Rule } from "../../../model/policy.ts";
import { COMMON_PROGRAMS } from "../../value-types/programs.ts";
import type { Clause } from "../clauses.ts";
import type { Repository } from "../repository.ts";

export type Reading = Pick<Rule, "kind" | "params"> & Partial<Pick<Rule, "mode">>;

/** Gives a clause its kind and keys, where its words leave no doubt. */
export type Reader = (clause: Clause, repository: Repository) => Reading | undefined;

export const NEVER =
  "(?:never(?: ever)?|do not(?: ever)?|don't(?: ever)?|(?:must|should) (?:not|never)):?";
export const ALWAYS = "(?:(?:always|must|make sure to|be sure to|remember to):? )*";
export const AND = "(?:,? (?:or|and|nor|then|and then) |, ?| ?/ ?)";
export const THESE = "(?:any of )?(?:these|the following)(?: [a-z]+)?";
export const CODE_SPANS = `\`[^\`]+\`(?:${AND}\`[^\`]+\`)*`;

/** Words that stress a rule, and leave it as wide as it was. */
const STRESS =
  "(?:,? (?:directly|manually|by hand|yourself|automatically|autonomously|on your own|anywhere|at all|under any circumstances|for any reason|(?:in|on) (?:this|the|shared|collaborative) (?:repo\\w*|project|codebase)))*";
const REASON =
  ",? \\(?(?:because|since|as (?:it|they|this)|so|to (?:prevent|avoid|keep|silence|suppress|bypass|skip)|use|prefer|regenerate|run|they|it|it's|ever)\\b.*";
/** A remark in brackets. One or two words there may well name the part of the project that is meant. */
const REMARK = " \\((?:(?:auto-?)?(?:generated|enforced|forbidden)|`-|\\S+ \\S+ \\S)[^)]*\\)";

/** Any other ending may narrow the rule. */
const HARMLESS_END = `${STRESS}(?:${REASON}|${REMARK})?`;

/** Matches a whole clause, in any letter case. */
export function clausePattern(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})${HARMLESS_END}$`, "i");
}

const OTHER_PROGRAMS =
  /^(pip3|python3|docker-compose|pre-commit|task|mise|eslint|prettier|biome|black|flake8|isort|mypy|pyright|tox|gofmt|turbo|bazel)$/;
/** With no option, path or variable after them, these are far more often words of a programming language. */
const KEYWORD =
  /^(eval|exec|exit|export|set|alias|source|env|find|history|truncate)\b(?! ([-.~/]|\w+=))/;

/** Whether a code span is a command in full, with no placeholder. */
export function isCommand(text: string, { files }: Repository): boolean {
  const [program = ""] = text.split(" ");
  const isProgram =
    COMMON_PROGRAMS.has(program) ||
    OTHER_PROGRAMS.test(program) ||
    /^[a-z][a-z -]* --?[a-z]/.test(text);
  const isScript =
    program.startsWith("./") ||
    (program.includes("/") && text !== program && files.includes(program));
  const isCode = KEYWORD.test(text) || /\w\(/.test(text);
  return (isProgram || isScript) && !isCode && !hasPlaceholder(text);
}

export function hasPlaceholder(text: string): boolean {
  return /<\w|\w>|\[\w|\{\w|\w\.\.\.(?!\w)| \.\.\.|…|path\/to/.test(text);
}

/** A rule's keys, without those that have no value. */
export function withValues(params: Record<string, string[] | undefined>): Rule["params"] {
  return Object.fromEntries(
    Object.entries(params).flatMap(([key, values]) =>
      values?.length ? [[key, [...new Set(values)]]] : [],
    ),
  );
}

/** The code span that a clause or the words after it name as what to use in its place. */
export function findRemedy({ text, after }: Clause): string | undefined {
  const remedy = /[,;:(–—.-] *(?:instead,? )?(?:use|prefer|run) `([^`]+)`/i;
  return remedy.exec(`${text} . ${after.replace(/^\W+/, "")}`)?.[1];
}

/** Whether a clause opens an item of a list whose lead-in or heading matches. */
export function isListedUnder(title: RegExp, { before, context, heading }: Clause): boolean {
  // "Use these instead:" under "Forbidden commands" turns the list round.
  const isPlainLeadIn =
    /^(these|the following)\b(?!.*\b(instead|safe|fine|okay|allowed|use)\b)/i.test(context);
  return !before && (title.test(context) || (isPlainLeadIn && title.test(heading)));
}
