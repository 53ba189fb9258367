import { COMMAND_OR_TOOL, type Kind } from "../kind.ts";
import { decideReadFirst } from "./decision.ts";

export const readFirst: Kind = {
  id: "read-first",
  promise: "The agent has read the file in this session first.",
  parameters: {
    read: { type: "path", summary: "The file to read first.", required: true },
    path: { type: "glob", summary: "The files whose change calls for it.", repeats: true },
    ...COMMAND_OR_TOOL,
  },
  needsOneOf: ["path", "command", "tool"],
  role: {
    acts: "before-call",
    watches: ({ params }) => (params.path ? ["shell", "read", "write"] : ["shell", "read"]),
    deadlineSeconds: 0,
    needsProcess: true,
    decide: decideReadFirst,
    remembersLastPass: true,
  },
  example: {
    text: "Read the guide to migrations before you write one.",
    params: { read: ["db/README.md"], path: ["db/migrations/"] },
  },
};
