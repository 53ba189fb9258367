import type { Kind } from "../kind.ts";
import { decideProtectPolicy, policyFiles } from "./decision.ts";

export const protectPolicy: Kind = {
  id: "protect-policy",
  promise: "The agent does not change the policy, the runtime or the hook settings.",
  parameters: {},
  role: {
    acts: "before-call",
    watches: ["shell", "write"],
    deadlineSeconds: 0,
    needsProcess: false,
    decide: decideProtectPolicy,
    guardsSettings: true,
    guardsFiles: policyFiles,
  },
  example: { text: "Do not change these rules or the hooks that keep them.", params: {} },
};
