import { sha256 } from "../system/hash.ts";

/** The first six hex digits of the SHA-256 of a policy file's bytes. */
export function policyHash(bytes: Uint8Array): string {
  return sha256(bytes).slice(0, 6);
}
