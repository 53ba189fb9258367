import { createHash } from "node:crypto";

/** The first six hex digits of the SHA-256 of a policy file's bytes. */
export function policyHash(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, 6);
}
