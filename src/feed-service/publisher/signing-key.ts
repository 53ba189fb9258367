import { exportJWK, generateKeyPair, type JWTPayload, SignJWT } from "jose";
import * as z from "zod";
import { ALGORITHM, DOCUMENT_TYPE, HANDOVER_TYPE, publicKeySchema } from "../../feed/document.ts";
import { keyThumbprint, toJwk } from "../../feed/public-key.ts";

/** The publisher's key file. */
export const signingKeySchema = z.object({
  schema: z.literal(1),
  publicKey: publicKeySchema,
  privateKey: z.base64url(),
  handovers: z.array(z.string()),
});
export type SigningKey = z.infer<typeof signingKeySchema>;

async function sign(payload: JWTPayload, header: object, key: SigningKey): Promise<string> {
  return new SignJWT(payload)
    .setProtectedHeader({ alg: ALGORITHM, kid: await keyThumbprint(key.publicKey), ...header })
    .sign({ ...toJwk(key.publicKey), d: key.privateKey });
}

/** A key pair that no subscriber trusts yet. */
export async function newSigningKey(): Promise<SigningKey> {
  const pair = await generateKeyPair(ALGORITHM, { extractable: true });
  const { x, d } = await exportJWK(pair.privateKey);
  return signingKeySchema.parse({ schema: 1, publicKey: x, privateKey: d, handovers: [] });
}

/** A key pair with a handover signed by `retiring`, so subscribers switch to it automatically. */
export async function newSuccessorKey(retiring: SigningKey): Promise<SigningKey> {
  const next = await newSigningKey();
  const statement = { schema: 1, successor: next.publicKey };
  const handover = await sign(statement, { typ: HANDOVER_TYPE }, retiring);
  return { ...next, handovers: [...retiring.handovers, handover] };
}

/** The document as a compact JWS, with every handover that leads to this key. */
export function signDocument(document: JWTPayload, key: SigningKey): Promise<string> {
  return sign(document, { typ: DOCUMENT_TYPE, handovers: key.handovers }, key);
}
