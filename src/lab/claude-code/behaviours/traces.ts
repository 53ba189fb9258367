import { readingInputFirst } from "../../../harness/hook-controls.ts";
import type { Recording } from "../../../harness/recording.ts";
import type { Trial } from "../../../model/trial.ts";
import type { JsonObject } from "../../../system/json.ts";
import type { Behaviour } from "../../behaviour.ts";

export const POLICY = "- Be brief.\n";

/** Where a hook leaves a trace, relative to the project. It is in the home, which no `cd` moves. */
export const traceFile = (name: string): string => `../home/trace-${name}`;

/** A command that adds a line to a trace. */
export const trace = (name: string): string => `echo >> "$HOME/trace-${name}"`;

export const traced = ({ files }: Recording, name: string): boolean =>
  typeof files[traceFile(name)] === "string";

/** A matcher group with one command hook. */
export function group(matcher: string, command: string, keys: JsonObject = {}): JsonObject {
  // With `args`, the command is a program's name and no shell line.
  const line = keys.args ? command : readingInputFirst(command);
  return { matcher, hooks: [{ type: "command", command: line, ...keys }] };
}

/** The part of a trial that puts these texts, byte for byte, in the three settings files. */
export function settingsFiles(
  texts: Partial<Record<"project" | "local" | "user", string>>,
): Pick<Trial, "files" | "setup"> {
  const { project = "{}", local = "{}", user = "{}" } = texts;
  return {
    files: {
      ".claude/settings.json": project,
      ".claude/settings.local.json": local,
      "user.json": user,
    },
    setup: 'mkdir -p "$HOME/.claude"; mv user.json "$HOME/.claude/settings.json"',
  };
}

export function behaviour(id: string, title: string, measure: Behaviour["measure"]): Behaviour {
  return { id, title, revision: 1, measure };
}
