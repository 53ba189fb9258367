import { newSigningKey, signDocument } from "../src/feed-service/publisher/signing-key.ts";
import { builtInCatalogue } from "../src/model/built-in-catalogue.ts";

/** The built-in catalogue as a feed, with the public key of a pair made for the occasion. */
export async function signedCatalogue(): Promise<{ signed: string; key: string }> {
  const pair = await newSigningKey();
  const document = {
    schema: 1,
    sequence: 1,
    issuedAt: new Date().toISOString(),
    expiresAt: new Date(Date.now() + 3_600_000).toISOString(),
    catalogue: builtInCatalogue(),
  };
  return { signed: await signDocument(document, pair), key: pair.publicKey };
}
