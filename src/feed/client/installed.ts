import { currentLocations, installFolderFor } from "../../install/locations.ts";
import { readLock } from "../../install/lock-file.ts";
import type { Lock } from "../../model/lock-schema.ts";
import { InputError } from "../../system/errors.ts";
import type { MergedCatalogue } from "./merge.ts";

/** The locks of the installs that apply to the current project: its own, then the user's. */
export function currentLocks(): Lock[] {
  const locations = currentLocations();
  return (["project", "user"] as const).flatMap(
    (it) => readLock(installFolderFor(it, locations)) ?? [],
  );
}

/** Stops an install that would drop a recipe only because this client cannot read its new form. */
export function refuseToDropSkipped({ catalogue, skipped }: MergedCatalogue): void {
  const lost = skipped.filter(
    ({ what, id, withdrawn }) =>
      what === "recipe" && !withdrawn && !catalogue.recipes.some((recipe) => recipe.id === id),
  );
  if (lost.length === 0) return;
  const choices = currentLocks().flatMap((lock) => lock.targets.flatMap((it) => it.choices));
  const installed = lost.find(({ id }) => choices.some((choice) => choice.recipe === id));
  if (!installed) return;
  throw new InputError(
    `${installed.id} is installed, and the feed's form of it needs a newer abp-recipes: ${installed.reason}. Installing now would drop it. Update abp-recipes, or run \`feed remove\` to go without it.`,
  );
}
