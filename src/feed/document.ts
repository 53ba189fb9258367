import * as z from "zod";

export const ALGORITHM = "EdDSA";

// Two types, so that a signature made for one purpose is never accepted for the other.
export const DOCUMENT_TYPE = "abp-feed";
export const HANDOVER_TYPE = "abp-feed-handover";

/** The largest document that a subscriber downloads, measured after decompression. */
export const MAX_DOCUMENT_BYTES = 16 * 1024 * 1024;

/** An Ed25519 public key: 32 bytes in base64url. */
export const publicKeySchema = z.string().regex(/^[\w-]{42}[AEIMQUYcgkosw048]$/);

/** The protected header of a signed document. */
export const headerSchema = z.object({
  typ: z.literal(DOCUMENT_TYPE),
  kid: z.string().regex(/^[\w-]{43}$/),
  handovers: z.array(z.string()).max(100).describe("Every handover so far, oldest first."),
});

/** The payload that a retired key signs to name its successor. */
export const handoverSchema = z.object({ schema: z.literal(1), successor: publicKeySchema });

/** Catalogue entries are validated later, one by one, so that a newer one cannot fail the rest. */
export const documentSchema = z.object({
  schema: z.literal(1),
  sequence: z.int().positive(),
  issuedAt: z.iso.datetime(),
  expiresAt: z.iso.datetime(),
  catalogue: z.object({
    schema: z.literal(1),
    date: z.iso.date(),
    kinds: z.array(z.unknown()),
    platforms: z.array(z.unknown()),
    recipes: z.array(z.unknown()),
    advisories: z.array(z.unknown()),
    packs: z.array(z.unknown()).optional(),
  }),
});
export type FeedDocument = z.infer<typeof documentSchema>;
