/** Every reason for which a feed is not taken. The same names stand in `--json` and the docs. */
export const REFUSAL_CAUSES = [
  "altered",
  "wrong-key",
  "older",
  "expired",
  "malformed",
  "newer-format",
  "cut-off",
  "oversized",
  "stalled",
  "redirected",
  "unreachable",
  "unlicensed",
  "lapsed",
  "rate-limited",
  "server-error",
] as const;
export type RefusalCause = (typeof REFUSAL_CAUSES)[number];

/** A feed that could not be fetched, or must not be believed. */
export class Refusal extends Error {
  override name = "Refusal";
  override readonly cause: RefusalCause;

  constructor(cause: RefusalCause, message: string) {
    super(message);
    this.cause = cause;
  }
}
