import { InputError } from "../../system/errors.ts";
import { parsePolicy } from "../parse.ts";
import { findHardRules } from "./hard-rules.ts";
import { recognise } from "./recognise.ts";
import { type NewRule, policyText } from "./write-policy.ts";

export interface Lifted {
  rules: NewRule[];
  /** Hard rules that a policy would misread, such as one that starts with "kind:". */
  leftOut: string[];
}

/** The hard rules of an instruction file. A guessed kind may be wrong, so it only observes. */
export function liftRules(markdown: string): Lifted {
  const rules = findHardRules(markdown).map((text): NewRule => {
    const recognised = recognise(text);
    return recognised
      ? { text, ...recognised, mode: "observe" }
      : { text, kind: "keep-in-view", params: {}, mode: "enforce" };
  });
  const readable = rules.filter(roundTrips);
  const leftOut = rules.filter((rule) => !readable.includes(rule)).map(({ text }) => text);
  return { rules: readable, leftOut };
}

function roundTrips(rule: NewRule): boolean {
  try {
    return parsePolicy(policyText([rule]), { file: "", hash: "" }).rules.length === 1;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
