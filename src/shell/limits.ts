export const MAX_BYTES = 1024 * 1024;

/** Blocks, substitutions, wrappers and inner shells each count one level. */
export const MAX_DEPTH = 64;
export const TOO_DEEP = `the command nests deeper than ${MAX_DEPTH} levels`;

/** The operators, members and indexes in one chain of a PowerShell expression. */
export const MAX_STEPS = 200;
export const TOO_LONG = `an expression has over ${MAX_STEPS} steps`;

export const MAX_WORDS = 20_000;

/** The work budget, in characters handled. It limits expansion by loops, braces and variables. */
export const workBudget = (source: string): number => 4_000_000 + 50 * source.length;

/** The work counted for each command or word, on top of its length. */
export const STEP_COST = 100;

/** A call that is too large to judge quickly. It is refused, since a hook that hangs lets it run. */
export class LimitError extends Error {
  override name = "LimitError";
}
