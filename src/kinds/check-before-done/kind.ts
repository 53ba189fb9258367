import { DEFAULT_TIMEOUT_SECONDS, RUN_AND_TIMEOUT } from "../gate/run-checks.ts";
import type { Kind } from "../kind.ts";
import { decideCheckBeforeDone, selectFiles } from "./decision.ts";

export const checkBeforeDone: Kind = {
  id: "check-before-done",
  promise: "After a change, the check passes before the turn ends.",
  parameters: {
    ...RUN_AND_TIMEOUT,
    path: { type: "glob", summary: "The files whose change calls for it (all).", repeats: true },
  },
  role: {
    acts: "at-turn-end",
    watches: [],
    deadlineSeconds: DEFAULT_TIMEOUT_SECONDS,
    needsProcess: true,
    decide: decideCheckBeforeDone,
    selectFiles,
  },
  example: {
    text: "The tests pass before you say that you are done.",
    params: { run: ["npm test"], path: ["src/"] },
  },
};
