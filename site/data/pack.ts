import type { Catalogue, Recipe } from "../../src/model/catalogue-schema.ts";

type Results<Value> = Record<string, Record<string, Value>>;
type Unused = "config" | "sources" | "include" | "leftOut" | "results";

/**
 * A catalogue reduced to what the resolver and the views read. Each distinct result string is
 * stored once, in `strips`. A recipe holds an index into it for each check, in the kind's order, or
 * -1 for a check that it has no results for.
 */
export interface PackedCatalogue extends Omit<Catalogue, "recipes" | "packs"> {
  strips: string[];
  recipes: (Omit<Recipe, Unused> & { results: Results<number[]> })[];
}

function mapResults<From, To>(
  results: Results<From>,
  { kinds }: Pick<Catalogue, "kinds">,
  convert: (value: From, checks: string[]) => To,
): Results<To> {
  const listCheckIds = (kind: string): string[] =>
    kinds.find(({ id }) => id === kind)?.checks.map(({ id }) => id) ?? [];
  return Object.fromEntries(
    Object.entries(results).map(([scope, byKind]) => [
      scope,
      Object.fromEntries(
        Object.entries(byKind).map(([kind, value]) => [kind, convert(value, listCheckIds(kind))]),
      ),
    ]),
  );
}

export function pack({ packs, ...catalogue }: Catalogue): PackedCatalogue {
  const indexes = new Map<string, number>();
  const intern = (resultString: string | undefined): number => {
    if (resultString === undefined) return -1;
    if (!indexes.has(resultString)) indexes.set(resultString, indexes.size);
    return indexes.get(resultString) ?? -1;
  };
  const recipes = catalogue.recipes.map(({ config, sources, include, leftOut, ...recipe }) => ({
    ...recipe,
    results: mapResults(recipe.results, catalogue, (byCheck, checks) =>
      checks.map((id) => intern(byCheck[id])),
    ),
  }));
  return { ...catalogue, recipes, strips: [...indexes.keys()] };
}

/** Restores a catalogue that resolves like the original, except that its configs are empty. */
export function unpack({ strips, ...packed }: PackedCatalogue): Catalogue {
  const recipes = packed.recipes.map((recipe) => ({
    ...recipe,
    config: {},
    sources: [],
    include: [],
    leftOut: [],
    results: mapResults(recipe.results, packed, (indexes, checks) =>
      Object.fromEntries(
        checks.flatMap((id, index) => {
          const resultString = strips[indexes[index] ?? -1];
          return resultString === undefined ? [] : [[id, resultString]];
        }),
      ),
    ),
  }));
  return { ...packed, recipes };
}
