import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import type { Recipe } from "../../model/catalogue-schema.ts";
import { layerConfigs } from "../../model/layer-configs.ts";
import { type Limits, recipeFileSchema } from "../../model/recipe-schema.ts";
import { errorMessage, InputError, unknownName } from "../../system/errors.ts";
import { validate } from "../../system/validate.ts";

/** A recipe without its evidence. */
export type RecipeSource = Omit<Recipe, "results"> & { limits?: Limits };

const recipePath = (id: string): string => `recipes/${id}.mdx`;

function readRecipe(root: string, id: string): RecipeSource {
  const file = recipePath(id);
  const yaml = readFileSync(join(root, file), "utf8").match(/^---\r?\n([\s\S]*?)\r?\n---/)?.[1];
  if (!yaml) throw new InputError("A recipe starts with front matter between --- lines.", { file });
  let data: unknown;
  try {
    data = parse(yaml);
  } catch (error) {
    throw new InputError(errorMessage(error), { file });
  }
  const recipe = validate(recipeFileSchema, data, file);
  if (!id.startsWith(`${recipe.platform}/`)) {
    throw new InputError(`It belongs in recipes/${recipe.platform}/.`, { file });
  }
  return { id, ...recipe };
}

function withIncludes(recipe: RecipeSource, all: RecipeSource[], path: string[]): RecipeSource {
  const file = recipePath(recipe.id);
  if (path.includes(recipe.id)) throw new InputError("It includes itself.", { file });
  const layers = recipe.include.map((id) => {
    const layer = all.find((each) => each.id === id);
    if (layer) return withIncludes(layer, all, [...path, recipe.id]);
    throw new InputError(
      unknownName(
        "recipe",
        id,
        all.map((each) => each.id),
      ),
      { file },
    );
  });
  const allLayers = [...layers, recipe];
  return {
    ...recipe,
    config: layerConfigs(allLayers.map((each) => each.config)),
    costs: [...new Set(allLayers.flatMap((each) => each.costs))],
    limits: Object.assign({}, ...allLayers.map((each) => each.limits)),
    cannot: [...new Set(allLayers.flatMap((each) => each.cannot))],
  };
}

/** Every recipe below `root/recipes`, validated, with what it includes layered in. */
export function readRecipes(root: string): RecipeSource[] {
  const recipes = readdirSync(join(root, "recipes"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".mdx"))
    .map((path) => path.replaceAll("\\", "/").replace(/\.mdx$/, ""))
    .sort()
    .map((id) => readRecipe(root, id));
  return recipes.map((recipe) => withIncludes(recipe, recipes, []));
}
