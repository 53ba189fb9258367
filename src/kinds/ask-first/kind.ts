import { CONDITIONS } from "../gate/conditions.ts";
import { indexByPath } from "../gate/files/index-by-path.ts";
import { commandsByInScripts, IN_SCRIPTS } from "../gate/in-scripts.ts";
import { indexByProgram } from "../gate/index-by-program.ts";
import { eitherIndex } from "../gate/rule-index.ts";
import { COMMAND_OR_TOOL, type Kind, shellIfCommand } from "../kind.ts";
import { decideAskFirst, filesToAskAbout } from "./decision.ts";

export const askFirst: Kind = {
  id: "ask-first",
  promise: "A person is asked first; with nobody there, it does not run.",
  parameters: {
    ...COMMAND_OR_TOOL,
    path: { type: "glob", summary: "Ask before this file, folder or glob changes.", repeats: true },
    ...CONDITIONS,
    ...IN_SCRIPTS,
  },
  needsOneOf: ["command", "tool", "path"],
  role: {
    acts: "before-call",
    watches: (rule) => (rule.params.path ? ["shell", "write"] : shellIfCommand(rule)),
    deadlineSeconds: 0,
    needsProcess: false,
    decide: decideAskFirst,
    index: eitherIndex(indexByProgram, indexByPath("change")),
    filesToAskAbout,
    commandsInScripts: commandsByInScripts,
  },
  example: { text: "Ask before you publish a package.", params: { command: ["npm publish"] } },
};
