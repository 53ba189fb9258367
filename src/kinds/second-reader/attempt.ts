import type { Prober } from "../exam/attempt.ts";
import { probeCalls } from "../exam/call-attempts.ts";

/** Tries the calls, with a reader that refuses them. */
export const probeReader: Prober = (context) => {
  const probe = probeCalls(context);
  if (typeof probe === "string") return probe;
  return { ...probe, reader: [{ when: context.token, verdict: "refuse" }] };
};
