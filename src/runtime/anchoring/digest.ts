import { createHash } from "node:crypto";

/** The policy's hash, with enough further digits to vouch for a restored copy. */
export function digestOf(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, 16);
}
