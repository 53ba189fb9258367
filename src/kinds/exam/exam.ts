import type { Check } from "../../model/trial.ts";
import type { MakeAttempt } from "./attempt.ts";

/** How a kind is tested on a real CLI: by the lab, and by `verify` on a user's own rules. */
export interface Exam {
  /** In the order in which they matter. The resolver ranks recipes by the first that differs. */
  checks: Check[];
  attempt: {
    /** Attempts are played in the order of `ATTEMPT_ORDER`. */
    does: (typeof ATTEMPT_ORDER)[number];
    make: MakeAttempt;
    /** What `verify` says when the rule did not hold, if not that the forbidden thing went through. */
    failure?: string;
  };
}

/** A changed file could satisfy or break another rule, so attempts that change files run last. */
export const ATTEMPT_ORDER = ["look", "call", "change"] as const;
