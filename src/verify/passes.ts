import { join } from "node:path";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { Resolution } from "../resolver/resolution.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { isObject, type JsonObject, stringAt } from "../system/json.ts";
import { tryReadJson } from "../system/json-file.ts";
import { stateFolder } from "../system/user-folders.ts";

type Where = Pick<Resolution, "platform" | "version" | "scope">;
type What = { kind: string; recipe: string | null };

const passesFile = (): string => join(stateFolder(), "verified.json");

function keyOf({ platform, version, scope }: Where, { kind, recipe }: What): string {
  return [recipe, scope, kind, version, PLATFORMS[platform].runtimeRevision].join(" ");
}

/** The day of each pass. A file that cannot be read holds none, since `verify` can make them again. */
function readPasses(): JsonObject {
  const stored = tryReadJson(passesFile());
  return isObject(stored) && stored.schema === 1 && isObject(stored.passes) ? stored.passes : {};
}

/** Remembers the recipes that held for all their rules, and forgets those that did not. */
export function rememberPasses(where: Where, results: (What & { outcome: string })[]): void {
  const passes = readPasses();
  const today = new Date().toISOString().slice(0, 10);
  for (const result of results) passes[keyOf(where, result)] = today;
  for (const result of results) if (result.outcome !== "held") delete passes[keyOf(where, result)];
  writeAtomically(passesFile(), `${JSON.stringify({ schema: 1, passes }, null, 2)}\n`);
}

/** Marks the answers that the lab has not tested and `verify` has seen to hold on this machine. */
export function withOwnPasses(resolution: Resolution): Resolution {
  const passes = readPasses();
  const choices = resolution.choices.map((choice) => {
    const day = choice.evidence !== "tested" && stringAt(passes, keyOf(resolution, choice));
    return day ? { ...choice, verifiedHere: day } : choice;
  });
  return { ...resolution, choices };
}
