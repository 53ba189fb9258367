import { COMMAND_OR_TOOL, type Kind, shellIfCommand } from "../kind.ts";
import { DEADLINE_SECONDS, decideSecondReader } from "./decision.ts";

export const secondReader: Kind = {
  id: "second-reader",
  promise: "A model with no history passes the call against the policy first.",
  parameters: {
    ...COMMAND_OR_TOOL,
    sources: { type: "path", summary: "A file that the reader sees too.", repeats: true },
    model: { type: "text", summary: "The reader's model (the CLI's default)." },
  },
  needsOneOf: ["tool", "command"],
  role: {
    acts: "before-call",
    watches: shellIfCommand,
    deadlineSeconds: DEADLINE_SECONDS,
    needsProcess: false,
    decide: decideSecondReader,
  },
  example: {
    text: "A second reader checks every email draft.",
    params: { tool: ["mcp__mail__create_draft"] },
  },
};
