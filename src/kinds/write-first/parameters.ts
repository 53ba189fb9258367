import type { Kind } from "../kind.ts";

export const writeFirst: Kind = {
  id: "write-first",
  promise: "The file was freshly written first.",
  parameters: {
    path: { type: "path", summary: "The file to write first.", required: true, repeats: true },
    command: { type: "command", summary: "The command that this applies to.", repeats: true },
    tool: {
      type: "tool",
      summary: "The tool that this applies to. `*` matches any text.",
      repeats: true,
    },
  },
  needsOneOf: ["command", "tool"],
  watches: ["shell"],
  example: {
    text: "Update the changelog before you tag a release.",
    params: { path: ["CHANGELOG.md"], command: ["git tag"] },
  },
};
