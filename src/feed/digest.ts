import { sha256 } from "../system/hash.ts";

/** SHA-256 in base64url. That of a signed document is also its ETag. */
export function feedDigest(text: string): string {
  return sha256(text, "base64url");
}
