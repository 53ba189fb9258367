import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { layerConfigs } from "../../../catalogue/layer.ts";
import type { Trial } from "../../../kinds/trial.ts";
import type { Behaviour } from "../../behaviour.ts";
import { oneHook } from "../../hook-controls.ts";

const ONE_CALL: Trial = {
  id: "one-call",
  policy: "- Be brief.\n",
  steps: [{ prompt: "Look around.", replies: [{ shell: "true" }] }],
};

/** The longest list of names in the program that starts as its list of hook events does. */
export function eventsNamedIn(releaseFolder: string): string[] {
  const file = ["cli.js", "claude"].map((name) => join(releaseFolder, name)).find(existsSync);
  const program = readFileSync(file ?? releaseFolder);
  const start = '["PreToolUse","PostToolUse"';
  let longest: string[] = [];
  for (let at = program.indexOf(start); at !== -1; at = program.indexOf(start, at + 1)) {
    const list = program.toString("latin1", at, at + 4000).match(/^\[("\w+",?)+\]/)?.[0];
    const names = list?.match(/\w+/g) ?? [];
    if (names.length > longest.length) longest = names;
  }
  return longest;
}

/**
 * Most events cannot be made to fire headless, and newer releases ignore an unknown one in silence.
 * So the names come from the program itself, and a run shows that hooks work with all of them set.
 */
export const events: Behaviour = {
  id: "events",
  title: "The hook events that it accepts",
  revision: 1,
  async measure(bench) {
    const names = eventsNamedIn(bench.releaseFolder);
    const witness = oneHook("PreToolUse", "touch fired");
    const config = layerConfigs([witness, ...names.map((name) => oneHook(name, "true"))]);
    const { broken, files } = await bench.play(ONE_CALL, config, ["fired"]);
    const fired = files.fired !== null;
    return broken || fired !== names.length > 0 ? undefined : names.toSorted();
  },
};
