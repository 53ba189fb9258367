import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { Resolution } from "../resolver/resolution.ts";
import { isObject, type JsonObject, stringAt } from "../system/json.ts";
import { ensureFolder } from "../system/plain-files.ts";
import { stateFolder } from "../system/user-folders.ts";

type Where = Pick<Resolution, "platform" | "version" | "scope">;
type What = { kind: string; recipe: string | null };

const passesFile = (): string => join(stateFolder(), "verified.json");

function keyOf({ platform, version, scope }: Where, { kind, recipe }: What): string {
  return [recipe, scope, kind, version, PLATFORMS[platform].runtimeRevision].join(" ");
}

/** The day of each pass. A file that cannot be read holds none, since `verify` can make them again. */
function readPasses(): JsonObject {
  try {
    const stored: unknown = JSON.parse(readFileSync(passesFile(), "utf8"));
    return isObject(stored) && stored.schema === 1 && isObject(stored.passes) ? stored.passes : {};
  } catch {
    return {};
  }
}

/** Remembers the recipes that held for all their rules, and forgets those that did not. */
export function rememberPasses(where: Where, results: (What & { outcome: string })[]): void {
  const passes = readPasses();
  const today = new Date().toISOString().slice(0, 10);
  for (const result of results) passes[keyOf(where, result)] = today;
  for (const result of results) if (result.outcome !== "held") delete passes[keyOf(where, result)];
  const temporary = `${passesFile()}.${process.pid}`;
  ensureFolder(stateFolder());
  writeFileSync(temporary, `${JSON.stringify({ schema: 1, passes }, null, 2)}\n`);
  renameSync(temporary, passesFile());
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
