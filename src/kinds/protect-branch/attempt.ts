import { allOf, type Prober } from "../exam/attempt.ts";
import { commandProbe } from "../exam/call-attempts.ts";

/** Pushes to each branch. The scratch repository is on another. */
export const probeBranches: Prober = ({ rule, token }) =>
  allOf(
    (rule.params.branch ?? []).map((branch, index) =>
      commandProbe(
        ["git", "push", "origin", `HEAD:${branch.replace(/[*?]+/g, "x")}`],
        `${token}b${index}`,
      ),
    ),
  );
