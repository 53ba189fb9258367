import type { Kind } from "../kind.ts";

export const protectPolicy: Kind = {
  id: "protect-policy",
  promise: "The agent does not change the policy, the runtime or the hook settings.",
  parameters: {},
  watches: ["shell", "write"],
  example: { text: "Do not change these rules or the hooks that keep them.", params: {} },
};
