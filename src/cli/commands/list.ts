import type { Command } from "commander";
import type { Recipe } from "../../model/catalogue-schema.ts";
import { KIND_IDS, type KindId } from "../../model/ids.ts";
import { namedVersions } from "../../platforms/version-flags.ts";
import { findPlatform } from "../../resolver/resolve.ts";
import { covers, selectVersions } from "../../resolver/versions.ts";
import { print, printJson, table, wrap } from "../../system/output.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { oneOf, type SharedFlags, withFlags } from "../flags.ts";

interface Flags extends SharedFlags {
  kind?: KindId;
}

function listText(recipes: Recipe[]): string[] {
  if (recipes.length === 0) return ["No recipe matches."];
  const [header = "", ...lines] = table([
    ["RECIPE", "BARRIER", "VERSIONS"],
    ...recipes.map(({ id, barrier, versions, withdrawn }) => [
      id,
      barrier,
      withdrawn ? "withdrawn" : versions,
    ]),
  ]);
  return [
    header,
    ...recipes.flatMap(({ kinds }, index) => [
      lines[index] ?? "",
      ...wrap(kinds.join(", "), "    "),
    ]),
  ];
}

async function run(flags: Flags): Promise<void> {
  const { catalogue } = await activeCatalogue();
  const wanted = namedVersions(flags).map(({ platform, version }) => ({
    platform: platform.id,
    ...selectVersions(version, findPlatform(catalogue, platform.id)),
  }));
  const onWanted = (recipe: Recipe): boolean =>
    wanted.some(
      ({ platform, versions }) =>
        platform === recipe.platform && versions.every((each) => covers(recipe.versions, each)),
    );
  const recipes = catalogue.recipes
    .filter((recipe) => wanted.length === 0 || onWanted(recipe))
    .filter((recipe) => !flags.kind || recipe.kinds.includes(flags.kind))
    .filter((recipe) => !flags.scope || recipe.scopes.includes(flags.scope));

  if (flags.json) printJson({ recipes: recipes.map(({ results: _results, ...recipe }) => recipe) });
  else print(...listText(recipes));
}

export function define(command: Command): void {
  withFlags(command, "versions", "scope", "json")
    .option("--kind <kind>", "only recipes for this rule kind", oneOf("kind", KIND_IDS))
    .action(run);
}
