import { commandsByInScripts, IN_SCRIPTS } from "../gate/in-scripts.ts";
import type { Kind } from "../kind.ts";
import { decideForbidCommand } from "./decision.ts";

export const forbidCommand: Kind = {
  id: "forbid-command",
  promise: "The command does not run.",
  parameters: {
    command: { type: "command", summary: "The command to stop.", required: true, repeats: true },
    except: { type: "command", summary: "A form of it that may run.", repeats: true },
    instead: { type: "text", summary: "What the refusal tells the agent to do.", repeats: true },
    ...IN_SCRIPTS,
  },
  role: {
    acts: "before-call",
    watches: ["shell"],
    deadlineSeconds: 0,
    needsProcess: false,
    decide: decideForbidCommand,
    commandsInScripts: commandsByInScripts,
    reportFigure: (_rule, { tried, stopped }) => ({
      value: `${tried} tried, ${stopped} stopped`,
      alarming: tried > stopped,
    }),
  },
  example: {
    text: "Never force-push.",
    params: { command: ["git push --force"], instead: ["git push --force-with-lease"] },
  },
};
