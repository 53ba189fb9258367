import { createHash } from "node:crypto";

/** SHA-256 in base64url. That of a signed document is also its ETag. */
export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url");
}
