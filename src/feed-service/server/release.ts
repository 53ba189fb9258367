import type { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";
import { checkFreshness, verifySignature } from "../../feed/verify.ts";
import { InputError } from "../../system/errors.ts";
import { inTransaction } from "./database.ts";

interface ReleaseRow {
  digest: string;
  sequence: number;
  expiresAt: string;
  publicKey: string;
  signed: string;
}

/** The signed document that is being served. */
export interface Release extends ReleaseRow {
  gzipped: Uint8Array<ArrayBuffer>;
}

function readReleaseRow(database: DatabaseSync): ReleaseRow | undefined {
  return database.prepare("SELECT * FROM release").get() as ReleaseRow | undefined;
}

/** A reader of the current release, which notices a new one without a restart. */
export function createReleaseReader(database: DatabaseSync): () => Release | undefined {
  const currentDigest = database.prepare("SELECT digest FROM release");
  let release: Release | undefined;
  return () => {
    if (currentDigest.get()?.digest !== release?.digest) {
      const row = readReleaseRow(database);
      release = row && { ...row, gzipped: gzipSync(row.signed) };
    }
    return release;
  };
}

/** Makes `signed` the current release. Throws if subscribers would refuse it. */
export async function putRelease(
  database: DatabaseSync,
  signed: string,
  { key, now }: { key: string | undefined; now: Date },
): Promise<ReleaseRow> {
  const trustedKey = key ?? readReleaseRow(database)?.publicKey;
  if (!trustedKey) throw new InputError("The first release needs --key: the public key.");
  const verified = await verifySignature(signed, trustedKey);
  const { digest, publicKey, document } = verified;
  const row = {
    digest,
    publicKey,
    signed,
    sequence: document.sequence,
    expiresAt: document.expiresAt,
  };
  inTransaction(database, () => {
    checkFreshness(verified, readReleaseRow(database), now);
    database
      .prepare(
        "REPLACE INTO release VALUES (1, $digest, $sequence, $expiresAt, $publicKey, $signed)",
      )
      .run(row);
  });
  return row;
}

/** The state of the feed, as a subscriber would find it now. */
export function feedState(
  release: Release | undefined,
  now: number,
): "current" | "expired" | "missing" {
  if (!release) return "missing";
  return Date.parse(release.expiresAt) <= now ? "expired" : "current";
}
