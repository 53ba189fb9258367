import type { Kind } from "../kind.ts";

export const protectBranch: Kind = {
  id: "protect-branch",
  promise: "No commit on the branch, and no push to it.",
  parameters: {
    branch: {
      type: "glob",
      summary: "The branch, or a glob of branches.",
      required: true,
      repeats: true,
    },
  },
  watches: ["shell"],
  example: { text: "Never commit on main or push to it.", params: { branch: ["main"] } },
};
