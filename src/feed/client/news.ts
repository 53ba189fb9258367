import { isDeepStrictEqual } from "node:util";
import type { Advisory, Catalogue } from "../../model/catalogue-schema.ts";

/** What is new or changed in a catalogue since the previous one. */
export interface CatalogueDiff {
  releases: { platform: string; measured: string[] }[];
  added: string[];
  /** Recipes whose config or version range changed. */
  changed: string[];
  withdrawn: { recipe: string; reason: string }[];
  advisories: Advisory[];
}

export function diffCatalogues(before: Catalogue, after: Catalogue): CatalogueDiff {
  const earlier = new Map(before.recipes.map((recipe) => [recipe.id, recipe]));
  const later = new Map(after.recipes.map((recipe) => [recipe.id, recipe]));
  const live = after.recipes.filter((recipe) => !recipe.withdrawn);
  return {
    releases: after.platforms.flatMap(({ id, measured }) => {
      const known = before.platforms.find((platform) => platform.id === id)?.measured ?? [];
      const fresh = measured.filter((release) => !known.includes(release));
      return fresh.length > 0 ? [{ platform: id, measured: fresh }] : [];
    }),
    added: live
      .filter(({ id }) => !earlier.has(id) || earlier.get(id)?.withdrawn)
      .map(({ id }) => id),
    changed: live.flatMap(({ id, config, versions }) => {
      const old = earlier.get(id);
      return old && !isDeepStrictEqual([old.config, old.versions], [config, versions]) ? [id] : [];
    }),
    withdrawn: before.recipes.flatMap(({ id, withdrawn }) => {
      const reason = later.has(id) ? later.get(id)?.withdrawn : "It is no longer offered.";
      return reason && !withdrawn ? [{ recipe: id, reason }] : [];
    }),
    advisories: after.advisories.filter(
      (advisory) => !before.advisories.some((old) => isDeepStrictEqual(old, advisory)),
    ),
  };
}
