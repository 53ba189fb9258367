import type { Kind } from "../kind.ts";

export const checkBefore: Kind = {
  id: "check-before",
  promise: "The check passes first.",
  parameters: {
    command: { type: "command", summary: "The command that this applies to.", repeats: true },
    tool: {
      type: "tool",
      summary: "The tool that this applies to. `*` matches any text.",
      repeats: true,
    },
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
