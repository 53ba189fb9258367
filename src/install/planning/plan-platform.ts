import { relative } from "pathe";
import { partsNeeded } from "../../kinds/keep-in-view/parts.ts";
import { type CompiledTarget, WHOLE_POLICY } from "../../model/compiled-rules.ts";
import { JOBS } from "../../model/hook-exchange.ts";
import type { Policy, Rule } from "../../model/policy.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { findPlatform } from "../../resolver/resolve.ts";
import { selectVersions } from "../../resolver/versions.ts";
import { InputError } from "../../system/errors.ts";
import type { InstallFolders } from "../install-folders.ts";
import type { Change } from "../plan.ts";
import { configChanges, packageChanges } from "./config-changes.ts";
import {
  livePolicyPath,
  type PlanChoice,
  type PlanRequest,
  type PlanResolution,
} from "./plan-request.ts";
import { acceptsExecForm, findRejectedEvent, outputCapFrom } from "./platform-limits.ts";
import { type Assignment, renderConfig, rulesServedBy } from "./render.ts";

const WHOLE_POLICY_RULE: Rule = {
  id: WHOLE_POLICY,
  text: "",
  line: 1,
  kind: "keep-in-view",
  params: {},
  mode: "enforce",
};

function groupRulesByRecipe(choices: PlanChoice[], policy: Policy): Assignment[] {
  const byRecipe = new Map<string, { config: Assignment["config"]; rules: Set<Rule> }>();
  const rulesById = new Map(policy.rules.map((rule) => [rule.id, rule]));
  for (const choice of choices) {
    const rule =
      choice.kind === "keep-in-view" ? WHOLE_POLICY_RULE : rulesById.get(choice.rule ?? "");
    if (!choice.recipe || !rule) continue;
    const assignment = byRecipe.get(choice.recipe) ?? { config: choice.config, rules: new Set() };
    assignment.rules.add(rule);
    byRecipe.set(choice.recipe, assignment);
  }
  return [...byRecipe.values()].map(({ config, rules }) => ({ config, rules: [...rules] }));
}

export interface PlatformPlan {
  target: CompiledTarget;
  changes: Change[];
}

export function planPlatform(
  request: PlanRequest,
  folders: InstallFolders,
  resolution: PlanResolution,
): PlatformPlan {
  const { scope, loaded, timeoutSeconds, readerSeconds } = request;
  const platform = PLATFORMS[resolution.platform];
  const measured = findPlatform(request.catalogue, platform.id);
  const [oldest] = selectVersions(resolution.version, measured).versions;
  const outputCap = outputCapFrom(measured, oldest);
  const parts = loaded.policy.style === "index" ? 1 : partsNeeded(loaded.policy.text, outputCap);

  const assignments = groupRulesByRecipe(resolution.choices, loaded.policy);
  const isPosix = request.locations.os !== "win32";
  const config = renderConfig(platform, assignments, {
    scope,
    policyPath: livePolicyPath(request, folders),
    policyText: loaded.policy.text,
    managedInstallFolder: scope === "managed" ? folders.installFolder : undefined,
    parts,
    timeoutSeconds,
    readerSeconds,
    mod: request.assets.mod,
    posixOnly: scope !== "project" && isPosix,
    cleansShell: scope === "managed" && isPosix && acceptsExecForm(measured, oldest),
  });
  const event = findRejectedEvent(measured, oldest, config);
  if (event) {
    throw new InputError(
      `${platform.name} ${oldest} may not accept the hook event ${event}, which could turn off all your hooks. Nothing was written.`,
    );
  }

  const inPackages = packageChanges(platform, folders.root, request.packages ?? [], config);
  const served = [...JOBS, "mod" as const].map(
    (job) => [job, rulesServedBy(job, assignments).map(({ id }) => id)] as const,
  );
  return {
    target: {
      version: oldest,
      serves: Object.fromEntries(served.filter(([, ids]) => ids.length > 0)),
      options: config.runtime ?? {},
      parts,
      outputCap,
      guardedPaths: [
        ...platform.config.guardedPaths,
        ...inPackages.map(({ path }) => relative(folders.root, path)),
      ],
      readerSeconds,
    },
    changes:
      assignments.length > 0
        ? [...configChanges(platform, scope, folders.root, config, oldest), ...inPackages]
        : [],
  };
}
