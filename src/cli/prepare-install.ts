import { readLockOrSpare } from "../install/apply.ts";
import type { InstallPlace } from "../install/edits.ts";
import { installFolders } from "../install/install-folders.ts";
import { currentLocations } from "../install/locations.ts";
import { refuseMovedHome } from "../install/moved-home.ts";
import type { Plan } from "../install/plan.ts";
import { readAssets } from "../install/planning/assets.ts";
import {
  type LoweredBarriers,
  lowerBarriersForNode,
} from "../install/planning/lowered-barriers.ts";
import { makePlan } from "../install/planning/make-plan.ts";
import { chooseManagedNode } from "../install/planning/managed-node.ts";
import { assessOnOwnSystem } from "../install/planning/own-system.ts";
import { readProjectStyle } from "../install/project-style.ts";
import { installedPolicyFile, withRecordedTargets } from "../install/reinstall.ts";
import { teamRange } from "../install/team-range.ts";
import { findWorkspacePackages } from "../install/workspace-packages.ts";
import type { Catalogue } from "../model/catalogue-schema.ts";
import type { Lock } from "../model/lock-schema.ts";
import { toSystem } from "../model/systems.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { namedVersions } from "../platforms/version-flags.ts";
import { type LoadedPolicy, loadPolicy, withLfLineEnds } from "../policy/load.ts";
import { needsOf } from "../resolver/needs.ts";
import type { Resolution, Target } from "../resolver/resolution.ts";
import { resolve } from "../resolver/resolve.ts";
import { resolveLinks } from "../system/disk.ts";
import type { WritingFlags } from "./consent.ts";
import { policyFileFromFlags } from "./policy-file.ts";
import { detectedVersions, targetsFromFlags } from "./targets.ts";

export interface PreparedInstall {
  loaded: LoadedPolicy;
  /** The record of the install that this one replaces. */
  lock: Lock | null;
  /** The CLIs on PATH, if no version was named. */
  detected: Target[];
  resolutions: Resolution[];
  /** The warnings and unmet rules that come from this machine: its system, or a Node that the user can replace. */
  lowered: Pick<LoweredBarriers, "warnings" | "unmet">;
  plan: Plan;
}

/** Builds a plan from the flags, the policy and any earlier install. It writes nothing. */
export function prepareInstall(flags: WritingFlags, catalogue: Catalogue): PreparedInstall {
  const { scope = "project", allow = [] } = flags;
  const locations = currentLocations();
  const isNamed = namedVersions(flags).length > 0;
  // A managed install's folder depends on its platform. Other scopes use one folder for all
  // platforms.
  const earlyTargets = isNamed || scope === "managed" ? targetsFromFlags(flags) : undefined;
  const platforms = earlyTargets?.map(({ platform }) => platform) ?? [];
  const place: InstallPlace = { scope, ...installFolders(scope, locations, platforms) };
  const lock = readLockOrSpare(place, flags.out);

  const reusesInstalledPolicy = flags.policy === undefined && scope !== "managed";
  const onDisk = loadPolicy(
    (reusesInstalledPolicy && installedPolicyFile(place.installFolder)) ||
      policyFileFromFlags(flags),
  );

  const isProject = scope === "project";
  const loaded = isProject ? withLfLineEnds(onDisk) : onDisk;

  // A check must give one answer on every machine, so it looks for no CLI.
  const found =
    earlyTargets ?? (flags.check ? [] : lock ? targetsOnPath() : targetsFromFlags(flags));
  const [named, detected] = isNamed ? [found, []] : [[], found];
  const needs = needsOf(loaded.policy);
  const withFlags = (target: Target): Target => ({
    ...target,
    scope,
    allow: [...allow, ...(target.allow ?? [])],
  });
  const widen = (target: Target, used: string[]): string =>
    teamRange(catalogue, withFlags(target), needs, used);
  const targets = withRecordedTargets(
    { named, detected },
    lock,
    catalogue,
    isProject ? widen : undefined,
  );
  const answers = targets.map(withFlags).map((target) => {
    const onLinux = resolve(catalogue, target, needs);
    return {
      onLinux,
      ...assessOnOwnSystem(catalogue, target, needs, onLinux, toSystem(locations.os)),
    };
  });
  const resolved = answers.map(({ resolution }) => resolution);
  const node = scope === "managed" ? chooseManagedNode() : undefined;
  const { resolutions, ...lowered } = lowerBarriersForNode(node, resolved, loaded.policy);
  lowered.unmet.push(...answers.flatMap(({ unmet }) => unmet));

  if (scope === "user") {
    for (const { platform } of resolutions)
      refuseMovedHome(PLATFORMS[platform], locations.home, process.env);
  }

  const plan = makePlan({
    scope,
    locations,
    loaded,
    // A committed lock file must not depend on who ran the install.
    resolutions: isProject ? answers.map(({ onLinux }) => onLinux) : resolutions,
    catalogue,
    assets: readAssets(),
    node: node?.path,
    ...(isProject && {
      packages: findWorkspacePackages(place.root),
      style: readProjectStyle(place.root),
    }),
  });
  // An instruction file that is the policy, or a link to it, needs no copy of it, and a block
  // there would change the policy's hash.
  const changes = plan.changes.filter(
    ({ type, path }) => type !== "block" || resolveLinks(path) !== resolveLinks(loaded.file),
  );
  return { loaded, lock, detected, resolutions, lowered, plan: { ...plan, changes } };
}

function targetsOnPath(): Target[] {
  const versions = detectedVersions();
  return versions.map(({ platform, version }) => ({ platform: platform.id, version }));
}
