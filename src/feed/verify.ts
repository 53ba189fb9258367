import { compactVerify, decodeJwt, decodeProtectedHeader } from "jose";
import { feedDigest } from "./digest.ts";
import {
  ALGORITHM,
  documentSchema,
  type FeedDocument,
  HANDOVER_TYPE,
  handoverSchema,
  headerSchema,
} from "./document.ts";
import { keyThumbprint, toJwk } from "./public-key.ts";
import { FeedRefusal } from "./refusal.ts";

/** A document with a valid signature. */
export interface VerifiedFeed {
  document: FeedDocument;
  digest: string;
  /** The key that signed it: the trusted one, or its successor. */
  publicKey: string;
  /** The keys that handovers retired, from the trusted key up to the signing key. */
  retiredKeys: string[];
}

const WHOLE_JWS = /^[\w-]+\.[\w-]+\.[\w-]{86}$/;
const START_OF_JWS = /^eyJ[\w-]*(\.[\w-]*){0,2}$/;

function readHeader(signed: string): { kid: string; handovers: string[] } {
  if (!WHOLE_JWS.test(signed) && START_OF_JWS.test(signed)) {
    throw new FeedRefusal("cut-off", "The feed is cut off before the end of its signature.");
  }
  try {
    return headerSchema.parse(decodeProtectedHeader(signed));
  } catch {
    throw new FeedRefusal("malformed", "This is not a signed feed. Check its address.");
  }
}

async function verifyHandover(handover: string, publicKey: string): Promise<string | undefined> {
  try {
    const verified = await compactVerify(handover, toJwk(publicKey), { algorithms: [ALGORITHM] });
    if (verified.protectedHeader.typ !== HANDOVER_TYPE) return undefined;
    return handoverSchema.parse(decodeJwt(handover)).successor;
  } catch {
    // Handovers older than the trusted key are signed by other keys, and are ignored.
    return undefined;
  }
}

function readDocument(signed: string): FeedDocument {
  let payload: { schema?: unknown; catalogue?: { schema?: unknown } } | undefined;
  try {
    payload = decodeJwt(signed);
    return documentSchema.parse(payload);
  } catch {
    const format = Math.max(Number(payload?.schema), Number(payload?.catalogue?.schema ?? 1));
    throw format > 1
      ? new FeedRefusal(
          "newer-format",
          `The feed has format ${format}. Update abp-recipes to read it.`,
        )
      : new FeedRefusal("malformed", "The feed is signed, but is not valid. Tell its publisher.");
  }
}

/** Checks that `trustedKey`, or a key that it handed over to, signed this document. */
export async function verifySignature(signed: string, trustedKey: string): Promise<VerifiedFeed> {
  const { kid, handovers } = readHeader(signed);
  const retiredKeys: string[] = [];
  let publicKey = trustedKey;
  for (const handover of handovers) {
    const successor = await verifyHandover(handover, publicKey);
    if (!successor) continue;
    retiredKeys.push(publicKey);
    publicKey = successor;
  }
  if (kid !== (await keyThumbprint(publicKey))) {
    throw new FeedRefusal(
      "wrong-key",
      `The feed is not signed by the trusted key ${trustedKey}, nor by a successor of it. Ask its publisher before you trust another key.`,
    );
  }
  await compactVerify(signed, toJwk(publicKey), { algorithms: [ALGORITHM] }).catch(() => {
    throw new FeedRefusal("altered", "The feed was altered: its signature does not match.");
  });
  return { document: readDocument(signed), digest: feedDigest(signed), publicKey, retiredKeys };
}

/**
 * Refuses a document that has expired, is older than `seen`, or differs from it at the same
 * sequence.
 */
export function checkFreshness(
  { document, digest }: VerifiedFeed,
  seen: { sequence: number; digest: string } | undefined,
  now: Date,
): void {
  if (seen && document.sequence < seen.sequence) {
    throw new FeedRefusal(
      "older",
      `The feed is older than the one already taken: sequence ${document.sequence}, after ${seen.sequence}.`,
    );
  }
  if (seen && document.sequence === seen.sequence && digest !== seen.digest) {
    throw new FeedRefusal(
      "older",
      `The feed differs from the one already taken, but has the same sequence, ${seen.sequence}. Its publisher must raise that.`,
    );
  }
  if (new Date(document.expiresAt) <= now) {
    throw new FeedRefusal(
      "expired",
      `The feed expired on ${document.expiresAt.slice(0, 10)}. Check this machine's clock, then tell the feed's publisher.`,
    );
  }
}
