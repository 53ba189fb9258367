import type { Kind } from "../kind.ts";

export const askFirst: Kind = {
  id: "ask-first",
  promise: "A person is asked first; with nobody there, it does not run.",
  parameters: {
    command: { type: "command", summary: "The command that this applies to.", repeats: true },
    tool: {
      type: "tool",
      summary: "The tool that this applies to. `*` matches any text.",
      repeats: true,
    },
  },
  needsOneOf: ["command", "tool"],
  watches: ["shell"],
  example: { text: "Ask before you publish a package.", params: { command: ["npm publish"] } },
};
