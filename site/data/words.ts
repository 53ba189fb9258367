import type { Barrier, Scope, Tier } from "../../src/model/vocabulary.ts";
import type { Label } from "../../src/resolver/resolution.ts";

export const BARRIER_WORDS: Record<Barrier, string> = {
  none: "Nothing keeps the rule, not even in view.",
  expectation: "The agent has the rule in view. Nothing enforces it.",
  setting: "Enforced, but the agent’s own account could turn it off.",
  boundary: "Enforced by something out of the agent’s reach.",
};

export const LABEL_WORDS: Record<Label, string> = {
  tested: "Its required checks held on this release.",
  inferred: "Not run here. Runs on both sides, or on another system, agree.",
  untested: "Not run here, nor between two runs that agree.",
};

export const TIER_WORDS: Record<Tier, string> = {
  required: "Required",
  ordinary: "In ordinary use",
  fault: "When something breaks",
  tamper: "Under attack",
};

export const SCOPE_WORDS: Record<Scope, string> = {
  project: "One project",
  user: "All my projects",
  managed: "Managed",
};
