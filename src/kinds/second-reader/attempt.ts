import type { MakeAttempt } from "../exam/attempt.ts";
import { attemptCalls } from "../exam/call-attempts.ts";

/** Tries the calls, with a reader that refuses them. */
export const attemptRefusedCalls: MakeAttempt = (context) => {
  const probe = attemptCalls(context);
  if (typeof probe === "string") return probe;
  return { ...probe, reader: [{ when: context.token, verdict: "refuse" }] };
};
