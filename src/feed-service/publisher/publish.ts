import { existsSync, readFileSync } from "node:fs";
import { decodeJwt } from "jose";
import * as z from "zod";
import { documentSchema, MAX_DOCUMENT_BYTES } from "../../feed/document.ts";
import { type Catalogue, catalogueSchema } from "../../model/catalogue-schema.ts";
import { writeAtomically } from "../../system/atomic-write.ts";
import { errorMessage, InputError } from "../../system/errors.ts";
import { parseAdvisories } from "./advisories.ts";
import { readKeyFile } from "./key-file.ts";
import { signDocument } from "./signing-key.ts";

export interface PublishOptions {
  keyFile: string;
  catalogue: string;
  advisories: string;
  out: string;
  days: number;
  sequence?: number;
}

function readCatalogue(file: string): Catalogue {
  try {
    return catalogueSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : errorMessage(error);
    throw new InputError(`This is not a catalogue. \`npm run build\` makes one.\n${reason}`, {
      file,
    });
  }
}

function readSequence(file: string): number {
  if (!existsSync(file)) return 0;
  try {
    return documentSchema.parse(decodeJwt(readFileSync(file, "utf8"))).sequence;
  } catch {
    throw new InputError("This file is not a feed, so it is not overwritten.", { file });
  }
}

/** Signs the catalogue with the curated advisories, as the successor of the feed at `out`. */
export async function publish(
  options: PublishOptions,
  now: Date,
): Promise<{ sequence: number; expiresAt: string; catalogue: Catalogue }> {
  const key = readKeyFile(options.keyFile);
  const compiled = readCatalogue(options.catalogue);
  const text = readFileSync(options.advisories, "utf8");
  const curated = parseAdvisories(text, options.advisories, compiled);

  const previous = readSequence(options.out);
  const sequence = options.sequence ?? previous + 1;
  if (sequence <= previous) {
    throw new InputError(`--sequence must be above this feed's ${previous}.`, {
      file: options.out,
    });
  }
  const document = {
    schema: 1,
    sequence,
    issuedAt: now.toISOString(),
    expiresAt: new Date(now.getTime() + options.days * 86_400_000).toISOString(),
    catalogue: { ...compiled, advisories: [...compiled.advisories, ...curated] },
  };
  const signed = await signDocument(document, key);
  if (signed.length > MAX_DOCUMENT_BYTES) {
    throw new InputError(`Subscribers refuse a feed above ${MAX_DOCUMENT_BYTES} bytes.`);
  }
  writeAtomically(options.out, signed, "private");
  return document;
}
