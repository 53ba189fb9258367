import { sha256 } from "../../system/hash.ts";

/** The policy's hash, with enough further digits to verify a restored copy. */
export function policyDigest(bytes: Uint8Array): string {
  return sha256(bytes).slice(0, 16);
}
