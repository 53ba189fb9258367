import type { Catalogue, Recipe } from "../../src/model/catalogue-schema.ts";

type Results<Strip> = Record<string, Record<string, Strip>>;
type Unused = "config" | "sources" | "include" | "leftOut" | "results";

/**
 * A catalogue cut down to what the resolver and the views read. Each strip of results is stored
 * once; a recipe has its number for each check, in the kind's order, or -1 for a check not sat.
 */
export interface Packed extends Omit<Catalogue, "recipes"> {
  strips: string[];
  recipes: (Omit<Recipe, Unused> & { results: Results<number[]> })[];
}

function mapResults<From, To>(
  results: Results<From>,
  { kinds }: Pick<Catalogue, "kinds">,
  convert: (value: From, checks: string[]) => To,
): Results<To> {
  const checksOf = (kind: string): string[] =>
    kinds.find(({ id }) => id === kind)?.checks.map(({ id }) => id) ?? [];
  return Object.fromEntries(
    Object.entries(results).map(([scope, byKind]) => [
      scope,
      Object.fromEntries(
        Object.entries(byKind).map(([kind, value]) => [kind, convert(value, checksOf(kind))]),
      ),
    ]),
  );
}

export function pack(catalogue: Catalogue): Packed {
  const numbers = new Map<string, number>();
  const numberOf = (strip: string | undefined): number => {
    if (strip === undefined) return -1;
    if (!numbers.has(strip)) numbers.set(strip, numbers.size);
    return numbers.get(strip) ?? -1;
  };
  const recipes = catalogue.recipes.map(({ config, sources, include, leftOut, ...recipe }) => ({
    ...recipe,
    results: mapResults(recipe.results, catalogue, (strips, checks) =>
      checks.map((id) => numberOf(strips[id])),
    ),
  }));
  return { ...catalogue, recipes, strips: [...numbers.keys()] };
}

/** A catalogue that resolves as the packed one did, but for its empty configs. */
export function unpack({ strips, ...packed }: Packed): Catalogue {
  const recipes = packed.recipes.map((recipe) => ({
    ...recipe,
    config: {},
    sources: [],
    include: [],
    leftOut: [],
    results: mapResults(recipe.results, packed, (numbers, checks) =>
      Object.fromEntries(
        checks.flatMap((id, index) => {
          const strip = strips[numbers[index] ?? -1];
          return strip === undefined ? [] : [[id, strip]];
        }),
      ),
    ),
  }));
  return { ...packed, recipes };
}
