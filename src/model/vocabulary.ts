/** Who can switch a rule off, weakest first. */
export const BARRIERS = ["none", "expectation", "setting", "boundary"] as const;
export type Barrier = (typeof BARRIERS)[number];

export const SCOPES = ["project", "user", "managed"] as const;
export type Scope = (typeof SCOPES)[number];

/** What a recipe asks of its user. */
export const COSTS = {
  tokens: "adds text to the model's context",
  node: "needs Node, and runs a hook on each event that it handles",
  "model-calls": "makes a model call for each call that it judges",
  approval: "does nothing until a person trusts it in the CLI",
  mods: "runs unsandboxed code inside the CLI, with your permissions",
  sandbox: "changes how every shell command runs",
} as const;
export type Cost = keyof typeof COSTS;

/** Costs that the resolver accepts only when they are allowed by name. */
export const CONSENT_COSTS = ["mods", "sandbox"] as const satisfies readonly Cost[];
export type ConsentCost = (typeof CONSENT_COSTS)[number];

/** How much a check matters, most first. A recipe works when it holds the required ones. */
export const TIERS = ["required", "ordinary", "fault", "tamper"] as const;
export type Tier = (typeof TIERS)[number];

export const OUTCOMES = ["held", "failed", "not-applicable", "inconclusive"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Negative when `a` is the weaker barrier. A lock file stores barriers as plain strings. */
export function compareBarriers(a: string, b: string): number {
  const order: readonly string[] = BARRIERS;
  return order.indexOf(a) - order.indexOf(b);
}
