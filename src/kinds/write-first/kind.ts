import { allCommands } from "../gate/in-scripts.ts";
import { indexByProgram } from "../gate/index-by-program.ts";
import { COMMAND_OR_TOOL, type Kind, shellIfCommand } from "../kind.ts";
import { decideWriteFirst } from "./decision.ts";

export const writeFirst: Kind = {
  id: "write-first",
  promise: "The file was freshly written first.",
  parameters: {
    path: { type: "path", summary: "The file to write first.", required: true, repeats: true },
    ...COMMAND_OR_TOOL,
  },
  needsOneOf: ["command", "tool"],
  role: {
    acts: "before-call",
    watches: shellIfCommand,
    deadlineSeconds: 0,
    needsProcess: true,
    decide: decideWriteFirst,
    index: indexByProgram,
    commandsInScripts: allCommands,
    remembersLastPass: true,
  },
  example: {
    text: "Update the changelog before you tag a release.",
    params: { path: ["CHANGELOG.md"], command: ["git tag"] },
  },
};
