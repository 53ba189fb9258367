/** Every reason for refusing a feed. `--json` and the docs use the same names. */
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

/** Thrown when a feed cannot be fetched or cannot be trusted. */
export class FeedRefusal extends Error {
  override name = "FeedRefusal";
  override readonly cause: RefusalCause;

  constructor(cause: RefusalCause, message: string) {
    super(message);
    this.cause = cause;
  }
}
