import type { Kind } from "../kind.ts";
import { decideProtectContent, filesWithProtectedLines } from "./decision.ts";

export const protectContent: Kind = {
  id: "protect-content",
  promise: "Lines that match are not changed or removed.",
  parameters: {
    path: { type: "glob", summary: "Where the rule applies.", required: true, repeats: true },
    pattern: {
      type: "pattern",
      summary: "A regular expression for the lines to keep.",
      required: true,
      repeats: true,
    },
    except: { type: "glob", summary: "Where it does not.", repeats: true },
  },
  role: {
    acts: "before-call",
    watches: ["shell", "write"],
    deadlineSeconds: 0,
    // Only a process can put a time limit on a regular expression.
    needsProcess: true,
    decide: decideProtectContent,
    guardsFiles: filesWithProtectedLines,
  },
  example: {
    text: "Leave the version number to the release script.",
    params: { path: ["package.json"], pattern: ['"version":'] },
  },
};
