import type { Command } from "commander";
import { configText } from "../../install/planning/config-text.ts";
import { exampleRule, previewConfig } from "../../install/planning/render.ts";
import type { Catalogue, CatalogueCheck, Recipe } from "../../model/catalogue-schema.ts";
import { KIND_IDS, type KindId } from "../../model/ids.ts";
import { COSTS, type Scope } from "../../model/vocabulary.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { namedVersions } from "../../platforms/version-flags.ts";
import { type CheckState, estimateCheck } from "../../resolver/check-results.ts";
import { findPlatform } from "../../resolver/resolve.ts";
import { covers, selectVersions } from "../../resolver/versions.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import { print, printJson, wrap } from "../../system/output.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { oneOf, type SharedFlags, withFlags } from "../flags.ts";

interface Flags extends SharedFlags {
  kind?: KindId;
}

const STATE_LABELS: Record<CheckState, string> = {
  held: "held",
  failed: "GAP",
  "not-applicable": "n/a",
  unmeasured: "not run",
};

/** Finds a recipe by its id, or by its short name on the first platform that has it. */
function findRecipe(catalogue: Catalogue, name: string, flags: Flags): Recipe {
  const platforms = [
    ...namedVersions(flags).map(({ platform }) => platform),
    ...catalogue.platforms,
  ];
  for (const id of [name, ...platforms.map((platform) => `${platform.id}/${name}`)]) {
    const recipe = catalogue.recipes.find((each) => each.id === id);
    if (recipe) return recipe;
  }
  throw new InputError(
    unknownName(
      "recipe",
      name,
      catalogue.recipes.map(({ id }) => id),
    ),
  );
}

function pickSupported<Name extends string>(
  recipe: Recipe,
  supported: Name[],
  wanted: Name | undefined,
): Name {
  const name = wanted ?? supported[0];
  if (name && supported.includes(name)) return name;
  throw new InputError(`${recipe.id} is not for "${wanted}". It is for: ${supported.join(", ")}.`);
}

function factsText(recipe: Recipe): string[] {
  const facts: [string, string | undefined][] = [
    ["Withdrawn", recipe.withdrawn],
    ["Kinds", recipe.kinds.join(", ")],
    ["Versions", recipe.versions],
    ["Scopes", recipe.scopes.join(", ")],
    [
      "Barrier",
      recipe.barrier === "boundary" ? "boundary, where tampering failed" : recipe.barrier,
    ],
    ["Costs", recipe.costs.map((cost) => `${cost} (${COSTS[cost]})`).join("; ")],
    ["Cannot", recipe.cannot.join(", ")],
  ];
  return facts.flatMap(([label, text]) => (text ? wrap(text, label.padEnd(11)) : []));
}

function shownVersion(catalogue: Catalogue, recipe: Recipe, flags: Flags): string {
  const platform = findPlatform(catalogue, recipe.platform);
  const named = namedVersions(flags).find((each) => each.platform.id === platform.id);
  if (named) return selectVersions(named.version, platform).versions[0];
  const newest = platform.measured.findLast((version) => covers(recipe.versions, version));
  return newest ?? selectVersions(recipe.versions, platform).versions[0];
}

async function run(name: string, flags: Flags): Promise<void> {
  const { catalogue } = await activeCatalogue();
  const recipe = findRecipe(catalogue, name, flags);
  const platform = PLATFORMS[recipe.platform];
  const kind = pickSupported(recipe, recipe.kinds, flags.kind);
  const scope: Scope = pickSupported(recipe, recipe.scopes, flags.scope);
  const version = shownVersion(catalogue, recipe, flags);
  const config = previewConfig(platform, recipe.config, scope, exampleRule(kind));

  const { measured } = findPlatform(catalogue, recipe.platform);
  const resultsByCheck = recipe.results[scope]?.[kind] ?? {};
  const checks = (catalogue.kinds.find(({ id }) => id === kind)?.checks ?? [])
    .filter((check: CatalogueCheck) => check.id in resultsByCheck)
    .map((check) => {
      const { state, label } = estimateCheck(resultsByCheck[check.id] ?? "", measured, version);
      return { ...check, standing: state, label };
    });

  if (flags.json) {
    printJson({ recipe, measured, kind, scope, version, checks, config });
    return;
  }
  const outside = covers(recipe.versions, version) ? "" : " (outside the recipe's range)";
  print(
    ...wrap(`${recipe.id}: ${recipe.title}`),
    ...wrap(recipe.summary),
    "",
    ...factsText(recipe),
    "",
    ...wrap(
      `Checks for ${kind} on ${platform.name} ${version}${outside}, ${scope} scope, on Linux:`,
    ),
    ...checks.flatMap(({ id, title, standing: state, label }) =>
      wrap(
        `${id}: ${title}${label === "tested" || state === "unmeasured" ? "" : ` (${label})`}`,
        `  ${STATE_LABELS[state].padEnd(9)}`,
      ),
    ),
    ...configText(platform, scope, config),
  );
}

export function define(command: Command): void {
  withFlags(command, "versions", "scope", "json")
    .argument("<recipe>", "a recipe's id, as `list` prints it")
    .option("--kind <kind>", "the kind whose checks to show", oneOf("kind", KIND_IDS))
    .action(run);
}
