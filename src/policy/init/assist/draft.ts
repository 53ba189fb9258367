import type { Lifted } from "../lift.ts";
import { withoutRepeats } from "../lift.ts";
import { type CheckedAnswer, comparable, type QuotedRule } from "./answer.ts";
import { correctionText } from "./prompt.ts";

export const MAX_RETRIES = 2;

/** Asks until the answer has no fault, or the retries are used up. The model keeps no history. */
export async function draftWithRetries(
  prompt: string,
  ask: (prompt: string) => string,
  check: (answer: string) => Promise<CheckedAnswer>,
): Promise<CheckedAnswer> {
  let answer = ask(prompt);
  let checked = await check(answer);
  let best = checked;
  for (let retry = 0; retry < MAX_RETRIES && checked.faults.length > 0; retry++) {
    answer = ask(
      `${prompt}\n\n# Your last answer\n\n${answer}\n\n${correctionText(checked.faults)}`,
    );
    checked = await check(answer);
    if (checked.rules.length >= best.rules.length) best = checked;
  }
  return best;
}

/** A model's rules, and those found with no model that it did not quote, in the file's order. */
export function mergeDrafted(lifted: Lifted, drafted: QuotedRule[]): Lifted {
  const isCovered = ({ text, kind }: Lifted["rules"][number]): boolean =>
    drafted.some((rule) => {
      const [own, quote] = [comparable(text), comparable(rule.quote)];
      // A quote of a small part leaves the rest of a long passage to be kept in view.
      const isMostOfIt =
        own.includes(quote) && (kind === rule.kind || quote.length * 2 > own.length);
      return isMostOfIt || quote.includes(own);
    });
  const rules = [
    ...drafted.map(({ quote, ...rule }) => rule),
    ...lifted.rules.filter((rule) => !isCovered(rule)),
  ];
  return { ...lifted, rules: withoutRepeats(rules).sort((a, b) => a.line - b.line) };
}
