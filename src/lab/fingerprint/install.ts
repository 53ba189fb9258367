import { basename, normalize } from "pathe";
import type { Change } from "../../install/plan.ts";
import { jobsIn } from "../../install/planning/hook-groups.ts";
import { TOOL_FILES } from "../../install/planning/project-tools.ts";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import type { PlatformId } from "../../model/ids.ts";
import type { Trial } from "../../model/trial.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { RecipeSource } from "../catalogue/recipe-files.ts";
import { recipePlan } from "../trial-plans.ts";
import { hashData } from "./digest.ts";
import { fingerprintedAssets, jobDigest } from "./runtime.ts";

const VERSION = "999.0.0";

/** A release with every feature that changes how a config is rendered, so that all of that code counts. */
function catalogueOfOneRelease(id: PlatformId): Catalogue {
  const behaviours = Object.entries({ "output-cap": 10_000, "args-is-ignored": false }).map(
    ([name, value]) => ({ id: name, title: "", runs: [{ from: VERSION, to: VERSION, value }] }),
  );
  const platform = {
    id,
    name: id,
    runtimeRevision: 0,
    releases: [VERSION],
    measured: [VERSION],
    behaviours,
  };
  return { schema: 1, date: "", kinds: [], platforms: [platform], recipes: [], advisories: [] };
}

/** The runtime's own files, the launcher that `fingerprintOn` adds, and what only linters and git read. */
const LEFT_OUT = ["rules.json", "start.cjs", "hook.ps1", ...Object.keys(TOOL_FILES)];

function describeChange(change: Change): string {
  const path = normalize(change.path);
  if (change.type === "block") return hashData([path, change.text]);
  if (change.type === "file") return hashData([path, String(change.content)]);
  // Sorting is stable, so the entries of one list keep their order.
  const entries = change.entries
    .map(({ at, value }) => [at.join("."), value] as const)
    .sort(([a], [b]) => Number(a > b) - Number(a < b));
  return hashData([path, entries]);
}

function computeInstallDigest(recipe: RecipeSource, scope: Scope, trial: Trial): string {
  const jobs = jobsIn(recipe.config);
  const inputs = {
    version: VERSION,
    catalogue: catalogueOfOneRelease(recipe.platform),
    assets: fingerprintedAssets(),
  };
  const leftOut = jobs.length > 0 ? LEFT_OUT : [...LEFT_OUT, "hook.sh"];
  const changes = recipePlan(recipe, scope, trial, inputs).changes.filter(
    ({ path }) => !leftOut.includes(basename(path)),
  );
  return hashData([
    changes.map(describeChange).sort(),
    recipe.config.runtime,
    jobs.map((job) => jobDigest(recipe.platform, job)),
  ]);
}

const installDigests = new Map<string, string>();

/** A digest of what the lab installs for a trial: the rendered config, and the runtime that it starts. */
export function installDigest(recipe: RecipeSource, scope: Scope, trial: Trial): string {
  // Rendering is slow, and many trials have these in common.
  const { policy, fault, expressibleOnly } = trial;
  const key = [hashData(recipe), scope, fault, expressibleOnly, policy].join();
  const digest =
    installDigests.get(key) ??
    computeInstallDigest(recipe, scope, { id: "", policy, fault, expressibleOnly, steps: [] });
  installDigests.set(key, digest);
  return digest;
}
