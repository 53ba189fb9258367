import { CONDITIONS } from "../gate/conditions.ts";
import { commandsByInScripts, IN_SCRIPTS } from "../gate/in-scripts.ts";
import { indexByProgram } from "../gate/index-by-program.ts";
import type { Kind } from "../kind.ts";
import { decideForbidCommand } from "./decision.ts";

export const forbidCommand: Kind = {
  id: "forbid-command",
  promise: "The command does not run.",
  parameters: {
    command: { type: "command", summary: "The command to stop.", required: true, repeats: true },
    ...CONDITIONS,
    ...IN_SCRIPTS,
  },
  role: {
    acts: "before-call",
    watches: ["shell"],
    deadlineSeconds: 0,
    needsProcess: false,
    decide: decideForbidCommand,
    index: indexByProgram,
    commandsInScripts: commandsByInScripts,
    reportFigure: ({ params }, { tried, stopped }) => ({
      value: `${tried} tried, ${stopped} stopped`,
      // The count is made without these conditions, so a call that ran may have been harmless.
      alarming:
        tried > stopped && !(params["only-if"] ?? params.matching ?? params["not-matching"]),
    }),
  },
  example: {
    text: "Never force-push.",
    params: { command: ["git push --force"], instead: ["git push --force-with-lease"] },
  },
};
