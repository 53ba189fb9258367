import { isAbsolute, join, relative } from "pathe";
import { partsNeeded } from "../../kinds/keep-in-view/parts.ts";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import {
  type CompiledRules,
  type CompiledTarget,
  WHOLE_POLICY,
} from "../../model/compiled-rules.ts";
import { JOBS } from "../../model/hook-exchange.ts";
import type { Policy, Rule } from "../../model/policy.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import type { Choice, Resolution } from "../../resolver/resolution.ts";
import { platformIn } from "../../resolver/resolve.ts";
import { selectVersions } from "../../resolver/versions.ts";
import { InputError } from "../../system/errors.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import { installFolderFor, type Locations } from "../locations.ts";
import type { Change, InstalledChoice, InstalledTarget, Plan } from "../plan.ts";
import type { Assets } from "./assets.ts";
import { configChanges } from "./config-changes.ts";
import { fillText } from "./fill.ts";
import { outputCapFrom, rejectedEvent } from "./platform-limits.ts";
import { type Assignment, renderConfig, rulesServedBy } from "./render.ts";

type Chosen = Pick<Choice, keyof InstalledChoice | "config">;

/** As much of a resolution as a plan is made from. */
type Resolved = Pick<Resolution, "platform" | "version"> & { choices: Chosen[] };

export interface PlanRequest {
  scope: Scope;
  site: Locations;
  /** `file` is absolute. */
  loaded: { policy: Policy; bytes: Uint8Array; file: string };
  resolutions: Resolved[];
  catalogue: Catalogue;
  assets: Assets;
  /** Overrides the hook timeout, so that the lab need not wait out a hang. */
  timeoutSeconds?: number;
  /** Likewise for a second reader's deadline. */
  readerSeconds?: number;
  /** The Node that a managed launcher starts, absolute. See `chooseManagedNode`. */
  node?: string;
}

type Folders = Pick<Plan, "root" | "installFolder">;

/** Where an install of this scope goes. A managed one lives in its platform's own folder. */
export function installFolders(
  scope: Scope,
  site: Locations,
  platformIds: Resolution["platform"][],
): Folders {
  if (scope !== "managed") {
    const root = scope === "project" ? site.project : site.home;
    return { root, installFolder: installFolderFor(scope, site) };
  }
  const [root, ...others] = platformIds.map((id) => PLATFORMS[id].config.managedFolders[site.os]);
  if (!root || others.length > 0) {
    throw new InputError(
      "A managed install is for one platform that has a managed scope. Name it.",
    );
  }
  return { root, installFolder: join(root, "abp") };
}

const IN_VIEW: Rule = {
  id: WHOLE_POLICY,
  text: "",
  line: 1,
  kind: "keep-in-view",
  params: {},
  mode: "enforce",
};

function assignmentsOf(choices: Chosen[], policy: Policy): Assignment[] {
  const byRecipe = new Map<string, Assignment>();
  for (const choice of choices) {
    const rule =
      choice.kind === "keep-in-view" ? IN_VIEW : policy.rules.find(({ id }) => id === choice.rule);
    if (!choice.recipe || !rule) continue;
    const assignment = byRecipe.get(choice.recipe) ?? { config: choice.config, rules: [] };
    if (!assignment.rules.includes(rule)) assignment.rules.push(rule);
    byRecipe.set(choice.recipe, assignment);
  }
  return [...byRecipe.values()];
}

/** The live policy as hooks and instruction files name it. A project's holds no machine path. */
function policyPathOf({ scope, site, loaded }: PlanRequest, folders: Folders): string {
  if (scope === "managed") return join(folders.installFolder, "ABP.md");
  if (scope === "user") return loaded.file;
  const path = relative(site.project, loaded.file);
  if (path.startsWith("../") || isAbsolute(path)) {
    throw new InputError(
      "A project install is committed, so its policy must be in the project. Move it there, or use --scope user.",
      { file: loaded.file },
    );
  }
  return path;
}

interface PlatformPlan {
  target: CompiledTarget;
  changes: Change[];
}

function planPlatform(request: PlanRequest, folders: Folders, resolution: Resolved): PlatformPlan {
  const { scope, loaded, timeoutSeconds, readerSeconds } = request;
  const platform = PLATFORMS[resolution.platform];
  const measured = platformIn(request.catalogue, platform.id);
  const [oldest] = selectVersions(resolution.version, measured).versions;
  const outputCap = outputCapFrom(measured, oldest);
  const parts = loaded.policy.style === "index" ? 1 : partsNeeded(loaded.policy.text, outputCap);

  const assignments = assignmentsOf(resolution.choices, loaded.policy);
  const config = renderConfig(platform, assignments, {
    scope,
    policyPath: policyPathOf(request, folders),
    policyText: loaded.policy.text,
    managedInstallFolder: scope === "managed" ? folders.installFolder : undefined,
    parts,
    timeoutSeconds,
    readerSeconds,
    mod: request.assets.mod,
  });
  const event = rejectedEvent(measured, oldest, config);
  if (event) {
    throw new InputError(
      `${platform.name} ${oldest} may not accept the hook event ${event}, which could turn off all your hooks. Nothing was written.`,
    );
  }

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
      guardedPaths: platform.config.guardedPaths,
      readerSeconds,
    },
    changes:
      assignments.length > 0 ? configChanges(platform, scope, folders.root, config, oldest) : [],
  };
}

function installedTarget({ platform, version, choices }: Resolved): InstalledTarget {
  return {
    platform,
    version,
    runtimeRevision: PLATFORMS[platform].runtimeRevision,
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

function launcherOf({ scope, assets, node = "/usr/bin/node" }: PlanRequest): string {
  if (scope !== "managed") return assets.launcher;
  return fillText(assets.managedLauncher, { node: shellQuote(node) });
}

/** All that must be on disk for these resolutions to take effect. It touches nothing. */
export function makePlan(request: PlanRequest): Plan {
  const { scope, site, loaded, resolutions, assets } = request;
  const folders = installFolders(
    scope,
    site,
    resolutions.map(({ platform }) => platform),
  );
  const planned = resolutions.map(
    (resolution) => [resolution.platform, planPlatform(request, folders, resolution)] as const,
  );

  const { text: _text, ...policy } = loaded.policy;
  const policyPath = policyPathOf(request, folders);
  const compiled: CompiledRules = {
    schema: 1,
    scope,
    policyFile: { project: join("..", policyPath), user: policyPath, managed: "ABP.md" }[scope],
    policy,
    targets: Object.fromEntries(planned.map(([id, { target }]) => [id, target])),
  };
  const ownFiles: Record<string, string | Uint8Array> = {
    "runtime.cjs": assets.runtime,
    "hook.sh": launcherOf(request),
    "rules.json": `${JSON.stringify(compiled, null, 2)}\n`,
    ...(scope === "project" ? {} : { "ABP.md": loaded.bytes }),
  };
  return {
    scope,
    ...folders,
    policyHash: policy.hash,
    targets: resolutions.map(installedTarget),
    changes: [
      ...Object.entries(ownFiles).map(
        ([name, content]): Change => ({
          type: "file",
          path: join(folders.installFolder, name),
          content,
        }),
      ),
      ...planned.flatMap(([, { changes }]) => changes),
    ],
  };
}
