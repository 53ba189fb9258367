import { sha256 } from "../system/hash.ts";

/** SHA-256 in base64url. A signed document's digest is also its ETag. */
export function feedDigest(text: string): string {
  return sha256(text, "base64url");
}
