import { withStdinDrained } from "../../../harness/hook-controls.ts";
import type { Trial } from "../../../model/trial.ts";
import type { JsonObject } from "../../../system/json.ts";

/** A matcher group with one command hook. */
export function hookGroup(matcher: string, command: string, keys: JsonObject = {}): JsonObject {
  // With `args`, the command is a program's name and no shell line.
  const line = keys.args ? command : withStdinDrained(command);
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
