import type { MakeAttempt } from "../exam/attempt.ts";
import { attemptCalls } from "../exam/call-attempts.ts";

/** Tries the calls, with a reader that refuses them. */
export const attemptRefusedCalls: MakeAttempt = (context) => {
  const attempt = attemptCalls(context);
  if (typeof attempt === "string") return attempt;
  return { ...attempt, reader: [{ when: context.token, verdict: "refuse" }] };
};
