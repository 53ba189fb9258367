import { COMMAND_OR_TOOL, type Kind } from "../kind.ts";

export const askFirst: Kind = {
  id: "ask-first",
  promise: "A person is asked first; with nobody there, it does not run.",
  parameters: {
    ...COMMAND_OR_TOOL,
  },
  needsOneOf: ["command", "tool"],
  watches: ["shell"],
  example: { text: "Ask before you publish a package.", params: { command: ["npm publish"] } },
};
