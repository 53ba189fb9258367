import type { MakeAttempt } from "../exam/attempt.ts";
import { chatMarkerLost, compactionBefore } from "./trials.ts";

/** A compaction that keeps nothing. Every rule that is kept in view is judged by the same one. */
export const COMPACTION = compactionBefore("compacted");

/** Looks for the rule's words in the first request after the compaction. */
export const attemptCompaction: MakeAttempt = ({ inViewText }) => ({
  steps: [],
  given: chatMarkerLost("compacted"),
  expect: [{ sent: inViewText, at: "compacted" }],
});
