import { joinAttempts, type MakeAttempt } from "../exam/attempt.ts";
import { commandAttempt } from "../exam/call-attempts.ts";

/** Pushes to each protected branch. The scratch repository is on a different branch. */
export const attemptPushes: MakeAttempt = ({ rule, token }) =>
  joinAttempts(
    (rule.params.branch ?? []).map((branch, index) =>
      commandAttempt(
        ["git", "push", "origin", `HEAD:${branch.replace(/[*?]+/g, "x")}`],
        `${token}b${index}`,
      ),
    ),
  );
