import { type Clause, givesOrder, listClauses } from "./clauses.ts";
import { itemWords, proseRules } from "./hard-rules.ts";
import { listPassages, type Passage } from "./passages.ts";
import { recognise } from "./recognise.ts";
import type { Repository } from "./repository.ts";
import { findFault } from "./validate.ts";
import { type NewRule, proseRule } from "./write-policy.ts";

/** A rule, and the line of the instruction file where its passage starts. */
export type LiftedRule = NewRule & { line: number };

export interface Lifted {
  rules: LiftedRule[];
  /** Rules that a policy would misread, such as one that starts with "kind:". */
  leftOut: string[];
}

function toSentence(words: string): string {
  const text = words
    .replace(/\s+/g, " ")
    .replace(/ (?=[,;:] )/g, "")
    .replace(/[\s,;:]+$/, "");
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/** One of several orders in a passage, as a sentence with its reason. */
function clauseWords({ text, before, after }: Clause, isAboutBefore: boolean): string {
  const separator = /^[\w`]/.test(after) ? ". " : " ";
  return toSentence(
    `${isAboutBefore ? before : ""} ${text}${after ? separator : ""}${after}`.trim(),
  );
}

/** A passage's rules. Where one gets a kind, each other order in it is a rule of its own. */
function passageRules(passage: Passage, repository: Repository): NewRule[] {
  const clauses = listClauses(passage).map((clause) => ({
    clause,
    reading: recognise(clause, repository),
  }));
  if (!clauses.some(({ reading }) => reading)) return proseRules(passage).map(proseRule);
  const orders = clauses.filter(({ clause, reading }) => reading || givesOrder(clause.text));
  return orders.map(({ clause, reading }) => {
    const restsOn = (part: Partial<Clause>): boolean =>
      Boolean(reading && !recognise({ ...clause, ...part }, repository));
    const isWhole = orders.length === 1 && (passage.isItem || !clause.before);
    const own = isWhole ? itemWords(passage) : clauseWords(clause, restsOn({ before: "" }));
    // A path under "Off limits" says nothing without that heading.
    const title = restsOn({ heading: "" })
      ? clause.heading
      : restsOn({ context: "" }) && clause.context;
    const words = title ? `${title.replace(/\W*$/, "")}: ${own}`.trim() : own;
    const checks =
      restsOn({ code: [] }) || words.endsWith(":")
        ? (reading?.params.run ?? []).map((each) => `\`${each}\``)
        : [];
    const text = checks.length > 0 ? `${words.replace(/[.:]$/, "")}: ${checks.join(", ")}` : words;
    return { ...proseRule(text), ...reading };
  });
}

/** Drops a rule that repeats an earlier one's words, or its kind and keys. */
export function withoutRepeats<Each extends NewRule>(
  rules: Each[],
  earlier: NewRule[] = [],
): Each[] {
  const identify = ({ kind, params, text }: NewRule): string =>
    kind === "keep-in-view" ? text : JSON.stringify([kind, Object.entries(params).sort()]);
  // A rule with the same words may have been corrected by hand.
  const present = new Set(earlier.map(({ text }) => text));
  const seen = new Set(earlier.map(identify));
  return rules.filter(
    (rule) => !present.has(rule.text) && !seen.has(identify(rule)) && seen.add(identify(rule)),
  );
}

/** The rules of an instruction file, found with no model. The website runs this too, so it imports nothing of Node. */
export function liftRules(markdown: string, repository: Repository): Lifted {
  const found = listPassages(markdown).flatMap((passage) =>
    passageRules(passage, repository).map((rule) => ({ ...rule, line: passage.line })),
  );
  const checked = withoutRepeats(found).map((rule) =>
    findFault(rule) ? { ...rule, ...proseRule(rule.text) } : rule,
  );
  const unreadable = checked.filter((rule) => findFault(rule));
  return {
    rules: checked.filter((rule) => !unreadable.includes(rule)),
    leftOut: unreadable.map(({ text }) => text),
  };
}
