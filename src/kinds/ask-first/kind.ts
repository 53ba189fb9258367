import { commandsByInScripts, IN_SCRIPTS } from "../gate/in-scripts.ts";
import { COMMAND_OR_TOOL, type Kind } from "../kind.ts";
import { decideAskFirst } from "./decision.ts";

export const askFirst: Kind = {
  id: "ask-first",
  promise: "A person is asked first; with nobody there, it does not run.",
  parameters: {
    ...COMMAND_OR_TOOL,
    ...IN_SCRIPTS,
  },
  needsOneOf: ["command", "tool"],
  role: {
    acts: "before-call",
    watches: ["shell"],
    deadlineSeconds: 0,
    needsProcess: false,
    decide: decideAskFirst,
    commandsInScripts: commandsByInScripts,
  },
  example: { text: "Ask before you publish a package.", params: { command: ["npm publish"] } },
};
