import { COMMAND_OR_TOOL, type Kind } from "../kind.ts";

export const checkBefore: Kind = {
  id: "check-before",
  promise: "The check passes first.",
  parameters: {
    ...COMMAND_OR_TOOL,
    run: {
      type: "script",
      summary: "The check: a shell command that must exit 0.",
      required: true,
      repeats: true,
    },
  },
  needsOneOf: ["command", "tool"],
  watches: ["shell"],
  example: {
    text: "Run the leak scan before every commit.",
    params: { command: ["git commit"], run: ["./scripts/leak-scan"] },
  },
};
