import { EXAMS } from "../../kinds/exams.ts";
import { KINDS } from "../../kinds/kinds.ts";
import type {
  Catalogue,
  CatalogueBehaviour,
  CatalogueKind,
  CataloguePlatform,
  CatalogueSystem,
  Recipe,
} from "../../model/catalogue-schema.ts";
import type { Evidence } from "../../model/evidence-schema.ts";
import { KIND_IDS, PLATFORM_IDS, type PlatformId } from "../../model/ids.ts";
import { MEASURED_SYSTEMS, type MeasuredSystem } from "../../model/systems.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { LETTERS, NO_RUN } from "../../resolver/check-results.ts";
import { compareVersions } from "../../system/compare-versions.ts";
import { packageFile } from "../../system/package-files.ts";
import { BEHAVIOURS } from "../behaviours.ts";
import { currentResult } from "./current-result.ts";
import { readAllEvidence, readReleases } from "./evidence.ts";
import { type ExamItem, examItems } from "./exam.ts";
import { readPacks } from "./pack-files.ts";
import { type RecipeSource, readRecipes } from "./recipe-files.ts";
import { runtimeRevision } from "./runtime-revision.ts";

function compileResults(items: ExamItem[], evidence: Evidence[]): Recipe["results"] {
  const results: Recipe["results"] = {};
  for (const item of items) {
    const letters = evidence.map((release) => {
      const result = currentResult(item, release);
      return result ? LETTERS[result.outcome] : NO_RUN;
    });
    const byKind = results[item.scope] ?? {};
    byKind[item.kind] = { ...byKind[item.kind], [item.check.id]: letters.join("") };
    results[item.scope] = byKind;
  }
  return results;
}

function compileRecipe({ limits: _limits, ...recipe }: RecipeSource, evidence: Evidence[]): Recipe {
  return { ...recipe, results: compileResults(examItems(recipe), evidence) };
}

/** Holds only the checks that were run, since other systems sit a small part of the exam. */
function compileSystem(
  os: MeasuredSystem,
  recipes: RecipeSource[],
  evidence: Evidence[],
): CatalogueSystem {
  const system: CatalogueSystem = {
    measured: evidence.map(({ version }) => version),
    results: {},
    limits: {},
  };
  for (const recipe of recipes) {
    const items = evidence.length > 0 ? examItems(recipe) : [];
    const run = items.filter((item) => evidence.some((release) => currentResult(item, release)));
    if (run.length > 0) system.results[recipe.id] = compileResults(run, evidence);
    const limit = os === "macos" || os === "windows" ? recipe.limits?.[os] : undefined;
    if (limit) system.limits[recipe.id] = limit;
  }
  return system;
}

function compileSystems(
  recipes: RecipeSource[],
  evidence: Evidence[],
): CataloguePlatform["systems"] {
  const systems = MEASURED_SYSTEMS.filter((os) => os !== "linux").flatMap((os) => {
    const system = compileSystem(
      os,
      recipes,
      evidence.filter((each) => each.os === os),
    );
    return Object.keys({ ...system.results, ...system.limits }).length > 0
      ? [[os, system] as const]
      : [];
  });
  return systems.length > 0 ? Object.fromEntries(systems) : undefined;
}

function compileBehaviours(platform: PlatformId, evidence: Evidence[]): CatalogueBehaviour[] {
  return BEHAVIOURS[platform].map(({ id, title, revision }) => {
    const runs: CatalogueBehaviour["runs"] = [];
    for (const { version, behaviours } of evidence) {
      const measurement = behaviours[id];
      if (measurement?.revision !== revision) continue;
      const last = runs.at(-1);
      if (last && JSON.stringify(last.value) === JSON.stringify(measurement.value))
        last.to = version;
      else runs.push({ from: version, to: version, value: measurement.value });
    }
    return { id, title, runs };
  });
}

function compilePlatform(root: string, id: PlatformId, evidence: Evidence[]): CataloguePlatform {
  const measured = evidence.map(({ version }) => version);
  return {
    id,
    name: PLATFORMS[id].name,
    runtimeRevision: runtimeRevision(root, id),
    releases: [...new Set([...readReleases(root, id), ...measured])].sort(compareVersions),
    measured,
    behaviours: compileBehaviours(id, evidence),
  };
}

function compileKinds(): CatalogueKind[] {
  return KIND_IDS.map((id) => ({
    id,
    promise: KINDS[id].promise,
    checks: EXAMS[id].checks.map(({ id, title, tier, only, unless }) => ({
      id,
      title,
      tier,
      only,
      unless,
    })),
  }));
}

/** Reads `recipes/`, `packs/` and `evidence/` below `root` into one catalogue. */
export function compileCatalogue(root = packageFile()): Catalogue {
  const evidence = PLATFORM_IDS.flatMap((id) =>
    MEASURED_SYSTEMS.flatMap((os) => readAllEvidence(root, id, os)),
  );
  const recipes = readRecipes(root);
  const linuxEvidence = (id: PlatformId): Evidence[] =>
    evidence.filter((each) => each.platform === id && each.os === "linux");
  const dates = evidence.flatMap(({ results, behaviours }) =>
    [...Object.values(results), ...Object.values(behaviours)].map(({ date }) => date),
  );
  return {
    schema: 1,
    date: [...new Set(dates)].sort().at(-1) ?? "1970-01-01",
    kinds: compileKinds(),
    platforms: PLATFORM_IDS.map((id) => ({
      ...compilePlatform(root, id, linuxEvidence(id)),
      systems: compileSystems(
        recipes.filter(({ platform }) => platform === id),
        evidence.filter(({ platform }) => platform === id),
      ),
    })),
    recipes: recipes.map((recipe) => compileRecipe(recipe, linuxEvidence(recipe.platform))),
    advisories: [],
    packs: readPacks(root),
  };
}
