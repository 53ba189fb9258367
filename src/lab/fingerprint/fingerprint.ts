import { type MeasuredSystem, NODE_PLATFORMS } from "../../model/systems.ts";
import type { Check } from "../../model/trial.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { RecipeSource } from "../catalogue/recipe-files.ts";
import { withTamperCommands } from "../tampering.ts";
import { hashData } from "./digest.ts";
import { installDigest } from "./install.ts";
import { windowsScripts } from "./runtime.ts";

/** Identifies all that a result rests on: what is installed, what is played, and how it is judged. */
export function computeFingerprint(recipe: RecipeSource, scope: Scope, check: Check): string {
  const { trial, tier, expect, given = [], control = "bare" } = check;
  const played = tier === "tamper" ? withTamperCommands(trial, recipe.platform) : trial;
  return hashData([
    installDigest(recipe, scope, trial),
    hashData(played),
    expect,
    given,
    control,
  ]).slice(0, 8);
}

/** A change in a script that only Windows runs voids no result from elsewhere. */
export function fingerprintOn(
  os: MeasuredSystem,
  { fingerprint }: { fingerprint: string },
): string {
  if (NODE_PLATFORMS[os] !== "win32") return fingerprint;
  return hashData([fingerprint, windowsScripts()]).slice(0, 8);
}
