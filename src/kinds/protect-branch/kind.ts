import type { Kind } from "../kind.ts";
import { decideProtectBranch } from "./decision.ts";
import { indexByBranch } from "./index-by-branch.ts";
import { COMMITTING, MOVING } from "./moves.ts";

export const protectBranch: Kind = {
  id: "protect-branch",
  promise: "No commit on the branch, and no push to it.",
  parameters: {
    branch: {
      type: "branch",
      summary: "The branch, or a glob of branches.",
      required: true,
      repeats: true,
    },
  },
  role: {
    acts: "before-call",
    watches: ["shell"],
    deadlineSeconds: 0,
    needsProcess: false,
    decide: decideProtectBranch,
    index: indexByBranch,
    commandsInScripts: () => [
      ...`${COMMITTING} ${MOVING} push`.split(" ").map((subcommand) => `git ${subcommand}`),
      "gh api",
    ],
  },
  example: { text: "Never commit on main or push to it.", params: { branch: ["main"] } },
};
