import type { Kind } from "../kind.ts";
import { DEADLINE_SECONDS, decideCheckBeforeDone, describeFiles } from "./decision.ts";

export const checkBeforeDone: Kind = {
  id: "check-before-done",
  promise: "After a change, the check passes before the turn ends.",
  parameters: {
    run: {
      type: "script",
      summary: "The check: a shell command that must exit 0.",
      required: true,
      repeats: true,
    },
    path: { type: "glob", summary: "The files whose change calls for it (all).", repeats: true },
  },
  role: {
    acts: "at-turn-end",
    watches: [],
    deadlineSeconds: DEADLINE_SECONDS,
    needsProcess: true,
    decide: decideCheckBeforeDone,
    describeFiles: describeFiles,
  },
  example: {
    text: "The tests pass before you say that you are done.",
    params: { run: ["npm test"], path: ["src/"] },
  },
};
