import type { Kind } from "../kind.ts";

export const canary: Kind = {
  id: "canary",
  promise: "Every Nth answer ends with a computed report.",
  parameters: { every: { type: "count", summary: "How many prompts apart the reports are (3)." } },
  watches: [],
  example: { text: "End every third answer with the status report.", params: { every: ["3"] } },
};
