import { readFileSync } from "node:fs";
import { codexProgramPath } from "../../harness/codex/driver.ts";
import { oneHook } from "../../harness/hook-controls.ts";
import type { Behaviour } from "../behaviour.ts";
import { eventsBehaviour, outputCapBehaviour } from "../common-behaviours.ts";

/**
 * The names that `pattern` finds just before each `end`. A regular expression over the whole binary
 * is too slow.
 */
function namesBefore(program: Buffer, end: string, pattern: RegExp): string[] {
  const names: string[] = [];
  for (let at = program.indexOf(end); at !== -1; at = program.indexOf(end, at + 1)) {
    names.push(
      ...(program
        .toString("latin1", at - 60, at)
        .match(pattern)
        ?.slice(1) ?? []),
    );
  }
  return names;
}

/** Most events have a JSON Schema titled like `stop.command.input`, and the newest only a config path. */
function readEventNames(releaseFolder: string): string[] {
  const program = readFileSync(codexProgramPath(releaseFolder));
  const withSchema = namesBefore(program, '.command.input"', /"title": "([a-z-]+)$/).map((name) =>
    name.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase()),
  );
  return [
    ...new Set([...withSchema, ...namesBefore(program, ".hooks.input", /hooks\.([A-Z]\w+)$/)]),
  ];
}

export const codexBehaviours: Behaviour[] = [
  eventsBehaviour("PreToolUse", readEventNames),
  outputCapBehaviour((file) => oneHook("SessionStart", `cat ${file}`)),
];
