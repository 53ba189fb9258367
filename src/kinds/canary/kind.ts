import type { Kind } from "../kind.ts";
import { isDue } from "./request.ts";

export const canary: Kind = {
  id: "canary",
  promise: "Every Nth answer ends with a computed report.",
  parameters: { every: { type: "count", summary: "How many prompts apart the reports are (3)." } },
  role: {
    acts: "with-report",
    watches: [],
    deadlineSeconds: 0,
    needsProcess: true,
    isDue,
  },
  example: { text: "End every third answer with the status report.", params: { every: ["3"] } },
};
