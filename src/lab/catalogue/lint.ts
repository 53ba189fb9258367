import { installsMod, jobsIn } from "../../install/planning/hook-groups.ts";
import { exampleRule, previewConfig } from "../../install/planning/render.ts";
import { ALL_KINDS, KINDS } from "../../kinds/kinds.ts";
import type { Catalogue, Recipe } from "../../model/catalogue-schema.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { LETTERS, NO_RUN } from "../../resolver/check-results.ts";
import { findPlatform } from "../../resolver/resolve.ts";
import { covers } from "../../resolver/versions.ts";
import { errorMessage } from "../../system/errors.ts";

type Linter = (recipe: Recipe, catalogue: Catalogue) => string[];

interface CheckHistory {
  name: string;
  required: boolean;
  letters: string;
}

function listCheckHistories(recipe: Recipe, catalogue: Catalogue): CheckHistory[] {
  const kinds = catalogue.kinds.filter((kind) => recipe.kinds.includes(kind.id));
  return recipe.scopes.flatMap((scope) =>
    kinds.flatMap((kind) =>
      kind.checks
        .filter(({ only }) => !(only && recipe.cannot.includes(only)))
        .map((check) => ({
          name: `${kind.id} "${check.id}" in ${scope} scope`,
          required: check.tier === "required",
          letters: recipe.results[scope]?.[kind.id]?.[check.id] ?? "",
        })),
    ),
  );
}

const rangeMatchesEvidence: Linter = (recipe, catalogue) => {
  const required = listCheckHistories(recipe, catalogue).filter((history) => history.required);
  return findPlatform(catalogue, recipe.platform).measured.flatMap((version, index) => {
    if (covers(recipe.versions, version)) {
      const failed = required.find(({ letters }) => letters[index] === LETTERS.failed);
      return failed ? [`its range covers ${version}, which fails ${failed.name}`] : [];
    }
    const passed = required.every(({ letters }) => letters[index] === LETTERS.held);
    const explained = recipe.leftOut.some(({ versions }) => covers(versions, version));
    return passed && !explained
      ? [`its range leaves out ${version}, which passed. Widen it, or give the reason in leftOut`]
      : [];
  });
};

const hasCurrentResults: Linter = (recipe, catalogue) => {
  const { measured } = findPlatform(catalogue, recipe.platform);
  const newest = measured.findLastIndex((version) => covers(recipe.versions, version));
  if (newest === -1) return ["no release in its range has been measured. Run the lab on one"];
  const absent = listCheckHistories(recipe, catalogue).find(
    ({ letters }) => (letters[newest] ?? NO_RUN) === NO_RUN,
  );
  return absent ? [`${absent.name} has no current result on ${measured[newest]}. Run the lab`] : [];
};

const placeholdersExist: Linter = (recipe) => {
  try {
    for (const scope of recipe.scopes) {
      for (const kind of recipe.kinds) {
        previewConfig(PLATFORMS[recipe.platform], recipe.config, scope, exampleRule(kind));
      }
    }
    return [];
  } catch (error) {
    return [errorMessage(error)];
  }
};

const cannotListsKnownFeatures: Linter = (recipe) => {
  const parameters = ALL_KINDS.flatMap((kind) => Object.keys(kind.parameters));
  return recipe.cannot
    .filter((feature) => !["observe", "ask", "index", ...parameters].includes(feature))
    .map((feature) => `"${feature}" in cannot is nothing that a rule can ask for`);
};

const boundaryIsManaged: Linter = (recipe) =>
  recipe.barrier === "boundary" && recipe.scopes.some((scope) => scope !== "managed")
    ? ["only a managed recipe can be a boundary"]
    : [];

// The shell exits 2 when it cannot open the launcher, which would block every prompt or loop at Stop.
const hooksHaveFailureFallback: Linter = (recipe) =>
  [...JSON.stringify(recipe.config).matchAll(/\{\{hook\}\} (\w+)[^"]*/g)]
    .filter(([command, job]) => !command.endsWith(job === "tool" ? "|| {{refuse}}" : "|| exit 1"))
    .map(([command]) => `"${command}" must end in "|| {{refuse}}" for a gate, else in "|| exit 1"`);

const modNeedsNoProcess: Linter = (recipe) =>
  installsMod(recipe.config) && jobsIn(recipe.config).length === 0
    ? recipe.kinds
        .filter((kind) => KINDS[kind].role.needsProcess)
        .map((kind) => `${kind} needs a process, so the mod cannot carry it`)
    : [];

const configIsUnique: Linter = (recipe, catalogue) => {
  const duplicate = catalogue.recipes.find(
    (other) =>
      other.id < recipe.id &&
      other.platform === recipe.platform &&
      other.scopes.some((scope) => recipe.scopes.includes(scope)) &&
      JSON.stringify(other.config) === JSON.stringify(recipe.config),
  );
  return duplicate ? [`its config is that of ${duplicate.id}. List its kinds there`] : [];
};

const limitsNameRecipes: Linter = (recipe, catalogue) =>
  Object.entries(findPlatform(catalogue, recipe.platform).systems ?? {}).flatMap(
    ([os, { limits }]) => {
      const name = limits[recipe.id]?.recipe;
      return name && !catalogue.recipes.some(({ id }) => id === name)
        ? [`its limit on ${os} names ${name}, which is no recipe`]
        : [];
    },
  );

const LINTERS = [
  limitsNameRecipes,
  rangeMatchesEvidence,
  hasCurrentResults,
  placeholdersExist,
  cannotListsKnownFeatures,
  boundaryIsManaged,
  hooksHaveFailureFallback,
  modNeedsNoProcess,
  configIsUnique,
];

/** The problems in the catalogue that its schema cannot catch, one line each. */
export function lintCatalogue(catalogue: Catalogue): string[] {
  return catalogue.recipes.flatMap((recipe) =>
    LINTERS.flatMap((linter) => linter(recipe, catalogue)).map(
      (problem) => `recipes/${recipe.id}.mdx: ${problem}`,
    ),
  );
}
