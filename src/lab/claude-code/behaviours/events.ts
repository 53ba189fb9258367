import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { oneHook } from "../../../harness/hook-controls.ts";
import { layerConfigs } from "../../../model/layer-configs.ts";
import type { Trial } from "../../../model/trial.ts";
import type { Behaviour, BehaviourRunner } from "../../behaviour.ts";
import { POLICY } from "./traces.ts";

const ONE_CALL: Trial = {
  id: "one-call",
  policy: POLICY,
  steps: [{ prompt: "Look around.", replies: [{ shell: "true" }] }],
};

const DOCTOR_TRIAL: Trial = {
  id: "self-check",
  policy: POLICY,
  steps: [{ byHand: "timeout 60 claude doctor < /dev/null > report" }],
};

/** The longest array literal in the program that starts with the first two hook events. */
export function readEventNames(releaseFolder: string): string[] {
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
 * A release compiled to bytecode has no such array, but `claude doctor` lists the valid events when
 * the settings name an unknown one.
 */
async function askDoctorForEvents(runner: BehaviourRunner): Promise<string[]> {
  const { files } = await runner.play(DOCTOR_TRIAL, oneHook("NoSuchEvent", "true"), ["report"]);
  return files.report?.match(/Valid events: (.*)/)?.[1]?.match(/\w+/g) ?? [];
}

/** Reading a program of 300 MB is slow, and several behaviours ask for its events. */
const eventNamesCache = new Map<string, string[]>();

async function measureEvents(runner: BehaviourRunner): Promise<string[] | undefined> {
  let names = eventNamesCache.get(runner.releaseFolder) ?? readEventNames(runner.releaseFolder);
  eventNamesCache.set(runner.releaseFolder, names);
  // Every release with hooks has Stop, so a list without it is some other list.
  if (!names.includes("Stop")) {
    names = existsSync(join(runner.releaseFolder, "cli.js"))
      ? []
      : await askDoctorForEvents(runner);
  }
  const controlHook = oneHook("PreToolUse", "touch fired");
  const config = layerConfigs([controlHook, ...names.map((name) => oneHook(name, "true"))]);
  const { broken, files } = await runner.play(ONE_CALL, config, ["fired"]);
  const fired = files.fired !== null;
  return broken || fired !== names.length > 0 ? undefined : names.toSorted();
}

/**
 * Most events cannot be made to fire headless, and newer releases ignore an unknown one in silence.
 * So the names come from the program itself, and a run shows that hooks work with all of them set.
 */
export const events: Behaviour = {
  id: "events",
  title: "The hook events that it accepts",
  revision: 2,
  measure: measureEvents,
};
