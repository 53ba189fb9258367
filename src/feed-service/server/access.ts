import type { DatabaseSync } from "node:sqlite";
import { hashLicenceKey, type Licence } from "./licences.ts";
import { type Release, releaseReader } from "./release.ts";

type Row = Pick<Licence, "id" | "keyDigest" | "keyUsed" | "revoked" | "standing" | "validUntil">;

/** What a request for the feed needs. An unknown or revoked key has no licence. */
export type Access = (key: string) => { licence: Row | undefined; release: Release | undefined };

/**
 * Answers from memory, since two queries would cost a 304 more than all the rest of it. The requests
 * of one turn of the event loop share one look at what has changed, whichever process changed it.
 */
export function accessIn(database: DatabaseSync): Access {
  const changedSince = database.prepare(
    `SELECT id, keyDigest, keyUsed, revoked, standing, validUntil, revision
     FROM licences WHERE revision > ? ORDER BY revision`,
  );
  const stampOf = database.prepare(
    "SELECT concat_ws(' ', (SELECT max(revision) FROM licences), (SELECT digest FROM release)) AS stamp",
  );
  const currentRelease = releaseReader(database);
  const byKey = new Map<string | null, Row>();
  const byId = new Map<string, Row>();
  let revision = 0;
  let release: Release | undefined;
  let seenStamp: unknown;
  let hasLooked = false;

  function catchUp(): void {
    const stamp = stampOf.get()?.stamp;
    if (stamp === seenStamp) return;
    for (const stored of changedSince.iterate(revision) as Iterable<Row & { revision: number }>) {
      // The driver's rows have no prototype, and V8 keeps such objects in a slow, large form.
      const row = { ...stored };
      byKey.delete(byId.get(row.id)?.keyDigest ?? null);
      byId.set(row.id, row);
      if (row.keyDigest && !row.revoked) byKey.set(row.keyDigest, row);
      revision = row.revision;
    }
    release = currentRelease();
    seenStamp = stamp;
  }

  catchUp();
  return (key) => {
    if (!hasLooked) {
      catchUp();
      hasLooked = true;
      setImmediate(() => {
        hasLooked = false;
      });
    }
    return { licence: byKey.get(hashLicenceKey(key)), release };
  };
}
