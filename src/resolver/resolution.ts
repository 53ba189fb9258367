import type { Advisory } from "../model/catalogue-schema.ts";
import type { KindId, PlatformId } from "../model/ids.ts";
import type { Enforcer } from "../model/policy.ts";
import type { Config } from "../model/recipe-schema.ts";
import type { MeasuredSystem, System } from "../model/systems.ts";
import type { Barrier, ConsentCost, Cost, Scope } from "../model/vocabulary.ts";

/** Where a rule must hold. */
export interface Target {
  platform: PlatformId;
  /** A version, a semver range (a fleet) or `latest`. */
  version: string;
  /** Defaults to `project`. */
  scope?: Scope;
  allow?: ConsentCost[];
}

/** A target on a system, which defaults to `linux`. */
export type TargetOnSystem = Target & { os?: System };

/** What a rule requires of a recipe. */
export interface Need {
  kind: KindId;
  rule?: string;
  /** The parameters that it uses, and `observe`, `ask` or `index` where they apply. */
  features?: string[];
  barrier?: Barrier;
  recipe?: string;
}

/** How well the evidence supports an answer, weakest first. */
export const LABELS = ["untested", "inferred", "tested"] as const;
export type Label = (typeof LABELS)[number];

export interface Rejection {
  recipe: string;
  reason: string;
}

export interface Upgrade {
  version: string;
  recipe: string;
  /** The gaps that it would close. */
  closes: string[];
}

/** The best way to enforce one rule on one target. */
export interface Choice {
  kind: KindId;
  rule?: string;
  /** Null when no recipe works. */
  recipe: string | null;
  versions: string | null;
  barrier: Barrier;
  evidence: Label;
  /** For another system than Linux: where the required checks held. */
  heldOn?: MeasuredSystem[];
  /** What of the recipe does not carry over from Linux to this system. */
  limit?: string;
  /** Those of `gaps` that are assumed because of `limit`. */
  limitGaps?: string[];
  holds: string[];
  gaps: string[];
  /** Checks that were never run for this recipe, and so are neither held nor gaps. */
  unmeasured: string[];
  costs: Cost[];
  config: Config;
  rejected: Rejection[];
  upgrade: Upgrade | null;
  advisories: Advisory[];
  /** In a range: the releases before this one are only sure to get this recipe, and only they have these of `gaps`. */
  fallback?: { recipe: string; before: string; gaps: string[] };
  /** The day on which `verify` saw an untested recipe hold on this machine. The CLI adds it. */
  verifiedHere?: string;
  /** The outside enforcer that the rule names. The CLI adds it. */
  enforcer?: Enforcer;
}

export interface Resolution {
  platform: PlatformId;
  /** The version or range, normalised. */
  version: string;
  scope: Scope;
  os: System;
  choices: Choice[];
}
