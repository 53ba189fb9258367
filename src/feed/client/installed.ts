import { InputError } from "../../errors.ts";
import { installFolderOf, type Site } from "../../install/locations.ts";
import { type Lock, readLock } from "../../install/lock-file.ts";
import type { Merged } from "./merge.ts";

/** The installs that act on a project: its own, then the user's. */
export function locksAt(site: Site): Lock[] {
  return (["project", "user"] as const).flatMap((it) => readLock(installFolderOf(it, site)) ?? []);
}

/** Stops an install that would drop a recipe only because this client cannot read its new form. */
export function refuseToDropSkipped({ catalogue, skipped }: Merged, site: Site): void {
  const lost = skipped.filter(
    ({ what, id, withdrawn }) =>
      what === "recipe" && !withdrawn && !catalogue.recipes.some((recipe) => recipe.id === id),
  );
  if (lost.length === 0) return;
  const choices = locksAt(site).flatMap((lock) => lock.targets.flatMap((it) => it.choices));
  const installed = lost.find(({ id }) => choices.some((choice) => choice.recipe === id));
  if (!installed) return;
  throw new InputError(
    `${installed.id} is installed, and the feed's form of it needs a newer abp-recipes: ${installed.reason}. Installing now would drop it. Update abp-recipes, or run \`feed remove\` to go without it.`,
  );
}
