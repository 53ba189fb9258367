import { join } from "pathe";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import type { CompiledRules } from "../../model/compiled-rules.ts";
import { findPlatform } from "../../resolver/resolve.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import { installFolders } from "../install-folders.ts";
import type { Change, InstalledTarget, Plan } from "../plan.ts";
import { fillText } from "./fill.ts";
import { planPlatform } from "./plan-platform.ts";
import { livePolicyPath, type PlanRequest, type PlanResolution } from "./plan-request.ts";
import { forProjectTools } from "./project-tools.ts";

export function toInstalledTarget(
  { platform, version, choices }: PlanResolution,
  catalogue: Catalogue,
): InstalledTarget {
  return {
    platform,
    version,
    runtimeRevision: findPlatform(catalogue, platform).runtimeRevision,
    choices: choices.map(({ kind, rule, recipe, barrier, evidence, gaps }) => ({
      kind,
      rule,
      recipe,
      barrier,
      evidence,
      gaps,
    })),
  };
}

function launcherScript({ scope, assets, node = "/usr/bin/node" }: PlanRequest): string {
  if (scope !== "managed") return assets.launcher;
  return fillText(assets.managedLauncher, { node: shellQuote(node) });
}

/**
 * Lists everything that must be on disk for these resolutions to take effect. It writes nothing.
 */
export function makePlan(request: PlanRequest): Plan {
  const { scope, locations, loaded, resolutions, assets } = request;
  const folders = installFolders(
    scope,
    locations,
    resolutions.map(({ platform }) => platform),
  );
  const planned = resolutions.map(
    (resolution) => [resolution.platform, planPlatform(request, folders, resolution)] as const,
  );

  const { text: _text, ...policy } = loaded.policy;
  const policyPath = livePolicyPath(request, folders);
  const compiled: CompiledRules = {
    schema: 1,
    scope,
    policyFile: { project: join("..", policyPath), user: policyPath, managed: "ABP.md" }[scope],
    policy,
    targets: Object.fromEntries(planned.map(([id, { target }]) => [id, target])),
  };
  const ownFiles: Record<string, string | Uint8Array> = {
    "runtime.cjs": assets.runtime,
    ...(scope === "managed" ? {} : { "start.cjs": assets.start }),
    "hook.sh": launcherScript(request),
    ...(scope === "project" || locations.os === "win32"
      ? { "hook.ps1": assets.powerShellLauncher }
      : {}),
    "rules.json": `${JSON.stringify(compiled, null, 2)}\n`,
    ...(scope === "project" ? {} : { "ABP.md": loaded.bytes }),
  };
  const changes = [
    ...Object.entries(ownFiles).map(
      ([name, content]): Change => ({
        type: "file",
        path: join(folders.installFolder, name),
        content,
      }),
    ),
    ...planned.flatMap(([, platformPlan]) => platformPlan.changes),
  ];
  return {
    scope,
    ...folders,
    policyHash: policy.hash,
    targets: resolutions.map((each) => toInstalledTarget(each, request.catalogue)),
    changes:
      scope === "project"
        ? forProjectTools(changes, folders.installFolder, request.style ?? {})
        : changes,
  };
}
