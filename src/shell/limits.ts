export const MAX_BYTES = 1024 * 1024;

/** Blocks, substitutions, wrappers and inner shells each count one level. */
export const MAX_DEPTH = 64;
export const TOO_DEEP = `the command nests deeper than ${MAX_DEPTH} levels`;

export const MAX_WORDS = 20_000;

/** In characters handled. It bounds what loops, braces and variables can multiply a line into. */
export const workAllowedFor = (source: string): number => 4_000_000 + 50 * source.length;

/** The work of one command or word, beside its text. */
export const STEP = 100;

/** A call that is too large to judge quickly. It is refused, since a hook that hangs lets it run. */
export class LimitError extends Error {
  override name = "LimitError";
}
