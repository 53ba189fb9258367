import { readFileSync } from "node:fs";
import type { Behaviour } from "../behaviour.ts";
import { eventsBehaviour, outputCapBehaviour } from "../common-behaviours.ts";
import { oneHook } from "../hook-controls.ts";
import { programIn } from "./driver.ts";

/** The program holds a JSON Schema for each event's input, with a title such as `stop.command.input`. */
function eventsNamedIn(releaseFolder: string): string[] {
  const program = readFileSync(programIn(releaseFolder));
  const end = '.command.input"';
  const names = new Set<string>();
  for (let at = program.indexOf(end); at !== -1; at = program.indexOf(end, at + 1)) {
    const name = program.toString("latin1", at - 60, at).match(/"title": "([a-z-]+)$/)?.[1];
    if (name) names.add(name.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase()));
  }
  return [...names];
}

export const codexBehaviours: Behaviour[] = [
  eventsBehaviour("PreToolUse", eventsNamedIn),
  outputCapBehaviour((file) => oneHook("SessionStart", `cat ${file}`)),
];
