import type { Kind } from "../kind.ts";
import { decideNeverCommit } from "./decision.ts";

export const neverCommit: Kind = {
  id: "never-commit",
  promise: "The path may change, and is not committed.",
  parameters: {
    path: {
      type: "glob",
      summary: "A file, folder or glob to keep out of commits.",
      required: true,
      repeats: true,
    },
    except: { type: "glob", summary: "A path within it that may be committed.", repeats: true },
  },
  role: {
    acts: "before-call",
    watches: ["shell"],
    deadlineSeconds: 0,
    needsProcess: false,
    decide: decideNeverCommit,
    keepsOutOfCommits: true,
    commandsInScripts: () => ["git commit"],
  },
  example: { text: "Never commit your working notes.", params: { path: ["notes/"] } },
};
