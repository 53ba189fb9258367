import type { Recipe } from "../../src/model/catalogue-schema.ts";

/** A path of the site, below its base path. */
export function pathTo(page: string): string {
  return import.meta.env.BASE_URL.replace(/\/?$/, "/") + page;
}

export function kindPath(kind: string): string {
  return pathTo(`kinds/${kind}/`);
}

/** A recipe has a page for each of its kinds. The first kind's page has the short path. */
export function recipeSlug({ id, kinds }: Pick<Recipe, "id" | "kinds">, kind?: string): string {
  return !kind || kind === kinds[0] ? id : `${id}/${kind}`;
}

export function recipePath(recipe: Pick<Recipe, "id" | "kinds">, kind?: string): string {
  return pathTo(`recipes/${recipeSlug(recipe, kind)}/`);
}

export function compatibilityPath(platform: string): string {
  return pathTo(`compatibility/${platform}/`);
}

/** A path that opens on this selection, whatever the visitor has picked. */
export function withSelection(path: string, selection: Record<string, string>): string {
  return `${path}?${new URLSearchParams(selection)}`;
}
