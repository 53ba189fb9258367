import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { printAsContextCommand } from "../../harness/gemini-cli/driver.ts";
import { oneHook } from "../../harness/hook-controls.ts";
import type { Behaviour } from "../behaviour.ts";
import { eventsBehaviour, outputCapBehaviour } from "../common-behaviours.ts";

/** The members of the program's `HookEventName` enum. */
function readEventNames(releaseFolder: string): string[] {
  const bundle = join(releaseFolder, "bundle");
  for (const file of readdirSync(bundle).filter((name) => name.endsWith(".js"))) {
    const program = readFileSync(join(bundle, file), "latin1");
    const members = [...program.matchAll(/HookEventName\d*\["(\w+)"\] = /g)];
    if (members.length > 0) return [...new Set(members.flatMap(([, name]) => name ?? []))];
  }
  return [];
}

export const geminiCliBehaviours: Behaviour[] = [
  eventsBehaviour("BeforeTool", readEventNames),
  outputCapBehaviour((file) => oneHook("BeforeAgent", printAsContextCommand(file))),
];
