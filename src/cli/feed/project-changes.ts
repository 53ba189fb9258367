import { findRuleChanges, type RuleChange, type WatchedTarget } from "../../feed/client/changes.ts";
import { currentLocks } from "../../feed/client/installed.ts";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import type { Lock } from "../../model/lock-schema.ts";
import { CONSENT_COSTS } from "../../model/vocabulary.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { namedVersions } from "../../platforms/version-flags.ts";
import { loadPolicy } from "../../policy/load.ts";
import { needsOf } from "../../resolver/needs.ts";
import { InputError } from "../../system/errors.ts";
import type { SharedFlags } from "../flags.ts";
import { hasPolicy, policyFileFromFlags } from "../policy-file.ts";
import { detectedVersions } from "../targets.ts";

/** What would change for the project, or why that cannot be determined. */
export type ProjectChanges = { changes: RuleChange[] } | { changes: null; why: string };

interface Catalogues {
  before: Catalogue;
  after: Catalogue;
}

/** The versions named, or else those installed for, or else those of the CLIs on PATH. */
function watchedTargets(
  flags: SharedFlags,
  lock: Lock | undefined,
  before: Catalogue,
): WatchedTarget[] {
  const lockedOn = (id: string): Lock["targets"][number] | undefined =>
    lock?.targets.find((target) => target.platform === id);
  let versions = namedVersions(flags);
  if (versions.length === 0) {
    versions = Object.values(PLATFORMS).flatMap((platform) => {
      const version = lockedOn(platform.id)?.version;
      return version ? [{ platform, version }] : [];
    });
  }
  if (versions.length === 0) versions = detectedVersions();

  return versions.map(({ platform, version }) => {
    const installed = lockedOn(platform.id)?.choices ?? [];
    const inUse = before.recipes.filter(({ id }) => installed.some(({ recipe }) => recipe === id));
    const consented = CONSENT_COSTS.filter((cost) =>
      inUse.some(({ costs }) => costs.includes(cost)),
    );
    const scope = flags.scope ?? lock?.scope;
    return {
      target: { platform: platform.id, version, scope, allow: flags.allow ?? consented },
      installed,
    };
  });
}

/**
 * Compares the project's rules under both catalogues. The feed is already stored at this point, so
 * a fault in the project is returned, not thrown.
 */
export function projectChanges(flags: SharedFlags, catalogues: Catalogues): ProjectChanges {
  if (!hasPolicy(flags)) return { changes: null, why: "There is no ABP.md here." };
  try {
    const needs = needsOf(loadPolicy(policyFileFromFlags(flags)).policy);
    const lock = currentLocks().find(({ scope }) => scope === (flags.scope ?? "project"));
    const watched = watchedTargets(flags, lock, catalogues.before);
    if (watched.length === 0) {
      return { changes: null, why: "No agent CLI is on PATH, and no version was named." };
    }
    return { changes: watched.flatMap((each) => findRuleChanges(each, needs, catalogues)) };
  } catch (error) {
    if (error instanceof InputError) return { changes: null, why: error.message };
    throw error;
  }
}
