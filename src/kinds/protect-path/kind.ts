import { indexByPath } from "../gate/files/index-by-path.ts";
import type { Kind } from "../kind.ts";
import { decideProtectPath, protectedFiles } from "./decision.ts";

export const protectPath: Kind = {
  id: "protect-path",
  promise: "The path is not written, moved or deleted.",
  parameters: {
    path: {
      type: "glob",
      summary: "A file, folder or glob to protect.",
      required: true,
      repeats: true,
    },
    except: { type: "glob", summary: "A path within it that may change.", repeats: true },
    allow: {
      type: "text",
      summary: "`create`: new files may be added, while those that git knows stay as they are.",
      choices: ["create"],
    },
    "written-by": {
      type: "command",
      summary: "A command that may change it, such as `pnpm install`. The refusal names it.",
      repeats: true,
    },
  },
  role: {
    acts: "before-call",
    watches: ["shell", "write"],
    deadlineSeconds: 0,
    needsProcess: false,
    decide: decideProtectPath,
    index: indexByPath("change"),
    deniesAccess: "write",
    guardsFiles: protectedFiles,
  },
  example: { text: "Leave applied migrations alone.", params: { path: ["migrations/"] } },
};
