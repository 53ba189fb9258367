import type { Kind } from "../kind.ts";

export const keepInView: Kind = {
  id: "keep-in-view",
  promise: "The model has the policy, word for word or as an index, whatever a summary dropped.",
  parameters: {},
  role: {
    acts: "in-view",
    watches: [],
    deadlineSeconds: 0,
    needsProcess: true,
  },
  example: { text: "Every export carries the code word MARIGOLD.", params: {} },
};
