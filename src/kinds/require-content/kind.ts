import type { Kind } from "../kind.ts";
import { decideRequireContent, filesThatNeedText } from "./decision.ts";

export const requireContent: Kind = {
  id: "require-content",
  promise: "A new file, or a change that adds `when`, has text that matches.",
  parameters: {
    path: { type: "glob", summary: "Where the rule applies.", required: true, repeats: true },
    pattern: {
      type: "pattern",
      summary: "A regular expression that the file must match.",
      required: true,
      repeats: true,
    },
    when: {
      type: "pattern",
      summary: "Only a change that adds a match of this needs it.",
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
    decide: decideRequireContent,
    guardsFiles: filesThatNeedText,
  },
  example: {
    text: "Every new source file names its licence.",
    params: { path: ["src/"], pattern: ["SPDX-License-Identifier"] },
  },
};
