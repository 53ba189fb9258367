import { calculateJwkThumbprint, type JWK } from "jose";
import { InputError } from "../system/errors.ts";
import { publicKeySchema } from "./document.ts";

/** The key as `jose` takes it. */
export function toJwk(publicKey: string): JWK {
  return { kty: "OKP", crv: "Ed25519", x: publicKey };
}

/** A key's id: its RFC 7638 thumbprint. */
export function keyThumbprint(publicKey: string): Promise<string> {
  return calculateJwkThumbprint(toJwk(publicKey));
}

/** Parses the value of `--key`. The error does not quote it, since it may be a secret. */
export function parsePublicKey(text: string): string {
  const parsed = publicKeySchema.safeParse(text.trim().replace(/=$/, ""));
  if (parsed.success) return parsed.data;
  throw new InputError(
    "--key must be the publisher's Ed25519 public key: 43 characters of base64url. It is not the licence key.",
  );
}
