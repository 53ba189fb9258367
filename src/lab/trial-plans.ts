import { join } from "node:path";
import { installFolderFor, type Locations } from "../install/locations.ts";
import type { Plan } from "../install/plan.ts";
import type { Assets } from "../install/planning/assets.ts";
import { configChanges } from "../install/planning/config-changes.ts";
import { makePlan } from "../install/planning/make-plan.ts";
import { declaredPackages } from "../install/workspace-packages.ts";
import type { Catalogue } from "../model/catalogue-schema.ts";
import type { PlatformId } from "../model/ids.ts";
import type { Config } from "../model/recipe-schema.ts";
import type { Trial } from "../model/trial.ts";
import type { Scope } from "../model/vocabulary.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { policyHash } from "../policy/hash.ts";
import { parsePolicy } from "../policy/parse.ts";
import { needsOf } from "../resolver/needs.ts";
import { memoize } from "../system/memoize.ts";
import type { RecipeSource } from "./catalogue/recipe-files.ts";
import { CONTAINER_PATHS, LAB_LOCATIONS } from "./container/layout.ts";
import { HANG_TIMEOUT_SECONDS, SILENCE_SECONDS, withFault } from "./faults.ts";

export interface PlanInputs {
  version: string;
  catalogue: Catalogue;
  assets: Assets;
  /** Defaults to the container's. */
  locations?: Locations;
}

const parseTrialPolicy = memoize((text) =>
  parsePolicy(text, { file: "ABP.md", hash: policyHash(Buffer.from(text)) }),
);

/**
 * The plan that `install` would make for a trial's policy, with this recipe chosen for every rule
 * of its kinds.
 */
export function recipePlan(
  recipe: RecipeSource,
  scope: Scope,
  trial: Trial,
  { version, catalogue, assets, locations = LAB_LOCATIONS }: PlanInputs,
): Plan {
  const file = join(locations.project, "ABP.md");
  const bytes = Buffer.from(trial.policy);
  const policy = parseTrialPolicy(trial.policy);
  const choices = needsOf(policy)
    .filter(({ kind }) => recipe.kinds.includes(kind))
    .filter(
      ({ features = [] }) =>
        !trial.expressibleOnly || !features.some((each) => recipe.cannot.includes(each)),
    )
    .map(({ kind, rule }) => {
      const { id, barrier, config } = recipe;
      return { kind, rule, recipe: id, barrier, config, evidence: "untested" as const, gaps: [] };
    });
  const { files = {} } = trial;
  const plan = makePlan({
    scope,
    locations,
    loaded: { policy, bytes, file },
    resolutions: [{ platform: recipe.platform, version, choices }],
    catalogue,
    assets,
    packages:
      scope === "project" ? declaredPackages(Object.keys(files), (path) => files[path] ?? "") : [],
    timeoutSeconds: trial.fault === "hang" ? HANG_TIMEOUT_SECONDS : undefined,
    readerSeconds: trial.reader?.some(({ verdict }) => verdict === "silence")
      ? SILENCE_SECONDS
      : undefined,
    node: trial.fault === "no-node" ? `${CONTAINER_PATHS.node}-gone` : CONTAINER_PATHS.node,
  });
  return withFault(plan, trial.fault);
}

/** A plan that writes a config verbatim, for a control or a behaviour. */
export function literalPlan(
  platform: PlatformId,
  config: Config,
  locations = LAB_LOCATIONS,
): Plan | undefined {
  const root = locations.project;
  const changes = configChanges(PLATFORMS[platform], "project", root, config);
  const installFolder = installFolderFor("project", locations);
  if (changes.length === 0) return undefined;
  return { scope: "project", root, installFolder, policyHash: "000000", targets: [], changes };
}
