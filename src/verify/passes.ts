import { join } from "node:path";
import { builtInCatalogue } from "../model/built-in-catalogue.ts";
import { toSystem } from "../model/systems.ts";
import type { Resolution } from "../resolver/resolution.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { isObject, type JsonObject, stringAt } from "../system/json.ts";
import { tryReadJson } from "../system/json-file.ts";
import { memoize } from "../system/memoize.ts";
import { stateFolder } from "../system/user-folders.ts";

type PassTarget = Pick<Resolution, "platform" | "version" | "scope">;
type PassChoice = { kind: string; recipe: string | null };

const passesFile = (): string => join(stateFolder(), "verified.json");

const runtimeRevision = memoize(
  (id) => builtInCatalogue().platforms.find((each) => each.id === id)?.runtimeRevision,
);

function passKey({ platform, version, scope }: PassTarget, { kind, recipe }: PassChoice): string {
  return [recipe, scope, kind, version, runtimeRevision(platform)].join(" ");
}

/** The date of each pass. An unreadable file counts as empty, since `verify` can recreate it. */
function readPasses(): JsonObject {
  const stored = tryReadJson(passesFile());
  return isObject(stored) && stored.schema === 1 && isObject(stored.passes) ? stored.passes : {};
}

/** Remembers the recipes that held for all their rules, and forgets those that did not. */
export function rememberPasses(
  target: PassTarget,
  results: (PassChoice & { outcome: string })[],
): void {
  const passes = readPasses();
  const today = new Date().toISOString().slice(0, 10);
  for (const result of results) passes[passKey(target, result)] = today;
  for (const result of results)
    if (result.outcome !== "held") delete passes[passKey(target, result)];
  writeAtomically(passesFile(), `${JSON.stringify({ schema: 1, passes }, null, 2)}\n`);
}

/**
 * Sets `verifiedHere` on choices that the lab has not tested but `verify` has passed on this
 * machine.
 */
export function withOwnPasses(resolution: Resolution): Resolution {
  if (resolution.os !== toSystem(process.platform)) return resolution;
  const passes = readPasses();
  if (Object.keys(passes).length === 0) return resolution;
  const choices = resolution.choices.map((choice) => {
    const day = choice.evidence !== "tested" && stringAt(passes, passKey(resolution, choice));
    return day ? { ...choice, verifiedHere: day } : choice;
  });
  return { ...resolution, choices };
}
