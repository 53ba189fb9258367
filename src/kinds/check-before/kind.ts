import { allCommands } from "../gate/in-scripts.ts";
import { indexByProgram } from "../gate/index-by-program.ts";
import { DEFAULT_TIMEOUT_SECONDS, RUN_AND_TIMEOUT } from "../gate/run-checks.ts";
import { COMMAND_OR_TOOL, type Kind, shellIfCommand } from "../kind.ts";
import { decideCheckBefore } from "./decision.ts";

export const checkBefore: Kind = {
  id: "check-before",
  promise: "The check passes first.",
  parameters: {
    ...COMMAND_OR_TOOL,
    ...RUN_AND_TIMEOUT,
  },
  needsOneOf: ["command", "tool"],
  role: {
    acts: "before-call",
    watches: shellIfCommand,
    deadlineSeconds: DEFAULT_TIMEOUT_SECONDS,
    needsProcess: false,
    decide: decideCheckBefore,
    index: indexByProgram,
    commandsInScripts: allCommands,
    reportFigure({ mode }, { tried, stopped, unchecked }) {
      const enforced = mode !== "observe";
      // An enforcing gate runs the check itself, which the transcript does not show.
      const state = enforced ? "left to the gate" : "unchecked";
      return {
        value: `${unchecked} of ${tried - stopped} ${state}`,
        alarming: !enforced && unchecked > 0,
      };
    },
  },
  example: {
    text: "Run the leak scan before every commit.",
    params: { command: ["git commit"], run: ["./scripts/leak-scan"] },
  },
};
