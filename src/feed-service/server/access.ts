import type { DatabaseSync } from "node:sqlite";
import { hashLicenceKey, type Licence } from "./licences.ts";
import { createReleaseReader, type Release } from "./release.ts";

type CachedLicence = Pick<
  Licence,
  "id" | "keyDigest" | "keyUsed" | "revoked" | "standing" | "validUntil"
>;

/** Finds a key's licence and the current release. An unknown or revoked key has no licence. */
export type AccessLookup = (key: string) => {
  licence: CachedLicence | undefined;
  release: Release | undefined;
};

/**
 * Looks up from memory, because two queries would take longer than the rest of a 304 response. The
 * database is checked for changes, by any process, once per turn of the event loop.
 */
export function createAccessLookup(database: DatabaseSync): AccessLookup {
  const changedSince = database.prepare(
    `SELECT id, keyDigest, keyUsed, revoked, standing, validUntil, revision
     FROM licences WHERE revision > ? ORDER BY revision`,
  );
  const selectStamp = database.prepare(
    "SELECT concat_ws(' ', (SELECT max(revision) FROM licences), (SELECT digest FROM release)) AS stamp",
  );
  const currentRelease = createReleaseReader(database);
  const byKey = new Map<string | null, CachedLicence>();
  const byId = new Map<string, CachedLicence>();
  let revision = 0;
  let release: Release | undefined;
  let seenStamp: unknown;
  let refreshedThisTurn = false;

  function refresh(): void {
    const stamp = selectStamp.get()?.stamp;
    if (stamp === seenStamp) return;
    for (const stored of changedSince.iterate(revision) as Iterable<
      CachedLicence & { revision: number }
    >) {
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

  refresh();
  return (key) => {
    if (!refreshedThisTurn) {
      refresh();
      refreshedThisTurn = true;
      setImmediate(() => {
        refreshedThisTurn = false;
      });
    }
    return { licence: byKey.get(hashLicenceKey(key)), release };
  };
}
