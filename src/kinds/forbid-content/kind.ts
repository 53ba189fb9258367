import type { Kind } from "../kind.ts";
import { decideForbidContent, searchedFiles } from "./decision.ts";

export const forbidContent: Kind = {
  id: "forbid-content",
  promise: "Text that matches is not added.",
  parameters: {
    pattern: { type: "pattern", summary: "A regular expression.", required: true, repeats: true },
    path: { type: "glob", summary: "Where the rule applies (everywhere).", repeats: true },
    except: { type: "glob", summary: "Where it does not.", repeats: true },
  },
  role: {
    acts: "before-call",
    watches: ["shell", "write"],
    deadlineSeconds: 0,
    // Only a process can put a time limit on a regular expression.
    needsProcess: true,
    decide: decideForbidContent,
    guardsFiles: searchedFiles,
  },
  example: { text: "Do not focus tests.", params: { pattern: ["\\.only\\("], path: ["tests/"] } },
};
