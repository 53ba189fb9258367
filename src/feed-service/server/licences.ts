import { hash, randomBytes } from "node:crypto";
import type { DatabaseSync } from "node:sqlite";

/** The final standings of a subscription that this server cancels in favour of another. */
export type Retirement = "duplicate" | "replaced";

/** A licence's status and end. `validUntil` is in milliseconds, or null for no end. */
export interface Validity {
  standing: "granted" | "pending" | "paid" | "overdue" | "failed" | "ended" | Retirement;
  validUntil: number | null;
}

export interface Licence extends Validity {
  id: string;
  /** The buyer's email address, or the name that it was granted to. */
  holder: string;
  keyDigest: string | null;
  keyUsed: 0 | 1;
  revoked: 0 | 1;
  subscription: string | null;
  customer: string | null;
}

export interface Sale extends Validity {
  holder: string;
  subscription: string;
  customer: string;
}

export type SoldLicence = Licence & Sale;

export interface LicenceStore {
  withKey(key: string): Licence | undefined;
  withSubscription(subscription: string): SoldLicence | undefined;
  /** The licences bought with this email address and not retired, oldest first. */
  soldTo(address: string): SoldLicence[];
  /** The licences with this id, holder, subscription or customer. With no name, all licences. */
  named(name?: string): Licence[];
  grant(holder: string, validUntil: number | null): { id: string; key: string };
  /** Makes or updates the licence of a subscription. Its key and a revocation stay as they are. */
  record(sale: Sale): SoldLicence;
  /** Gives a licence its final standing. `now` becomes its end. */
  retire(id: string, standing: Retirement, now: number): void;
  /** Invalidates the old key, lifts any revocation, and returns a new key, which is not stored. */
  replaceKey(id: string, key?: string): string;
  markUsed(id: string): void;
  revoke(id: string): void;
}

const newKey = (): string => `abp_${randomBytes(32).toString("base64url")}`;
const newId = (): string => `lic_${randomBytes(8).toString("hex")}`;

/** A key has 256 random bits and cannot be brute-forced, so a fast hash is enough. */
export function hashLicenceKey(key: string): string {
  return hash("sha256", key, "base64url");
}

/** Whether the standing gives the feed, until the licence's end. */
export function isServed({ standing }: Validity): boolean {
  return standing === "paid" || standing === "granted" || standing === "overdue";
}

/** Whether the licence gives the feed at this moment. */
export function isCurrent(licence: Validity, now: number): boolean {
  return isServed(licence) && (licence.validUntil === null || now < licence.validUntil);
}

export function isRetired({ standing }: Validity): boolean {
  return standing === "duplicate" || standing === "replaced";
}

/** The licences in a database. Every change is one statement, on disk when it returns. */
export function createLicenceStore(database: DatabaseSync): LicenceStore {
  const byKey = database.prepare("SELECT * FROM licences WHERE keyDigest = ?");
  const bySubscription = database.prepare("SELECT * FROM licences WHERE subscription = ?");
  const byName = database.prepare(
    `SELECT * FROM licences WHERE $name IS NULL OR $name IN (id, subscription, customer)
     OR holder = $name COLLATE NOCASE ORDER BY rowid`,
  );
  const byAddress = database.prepare(
    `SELECT * FROM licences WHERE holder = ? COLLATE NOCASE AND subscription IS NOT NULL
     AND standing NOT IN ('duplicate', 'replaced') ORDER BY rowid`,
  );
  const grant = database.prepare(
    "INSERT INTO licences (id, holder, keyDigest, standing, validUntil) VALUES (?, ?, ?, 'granted', ?)",
  );
  const record = database.prepare(
    `INSERT INTO licences (id, holder, standing, validUntil, subscription, customer)
     VALUES ($id, $holder, $standing, $validUntil, $subscription, $customer)
     ON CONFLICT (subscription) DO UPDATE
     SET holder = $holder, standing = $standing, validUntil = $validUntil`,
  );
  const retire = database.prepare("UPDATE licences SET standing = ?, validUntil = ? WHERE id = ?");
  const replaceKey = database.prepare(
    "UPDATE licences SET keyDigest = ?, revoked = 0 WHERE id = ?",
  );
  const markUsed = database.prepare("UPDATE licences SET keyUsed = 1 WHERE id = ?");
  const revoke = database.prepare("UPDATE licences SET revoked = 1 WHERE id = ?");

  return {
    withKey: (key) => byKey.get(hashLicenceKey(key)) as Licence | undefined,
    withSubscription: (subscription) => bySubscription.get(subscription) as SoldLicence | undefined,
    soldTo: (address) => byAddress.all(address) as unknown as SoldLicence[],
    named: (name) => byName.all({ name: name ?? null }) as unknown as Licence[],
    grant(holder, validUntil) {
      const granted = { id: newId(), key: newKey() };
      grant.run(granted.id, holder, hashLicenceKey(granted.key), validUntil);
      return granted;
    },
    record(sale) {
      record.run({ id: newId(), ...sale });
      return bySubscription.get(sale.subscription) as unknown as SoldLicence;
    },
    retire: (id, standing, now) => void retire.run(standing, now, id),
    replaceKey(id, key = newKey()) {
      replaceKey.run(hashLicenceKey(key), id);
      return key;
    },
    markUsed: (id) => void markUsed.run(id),
    revoke: (id) => void revoke.run(id),
  };
}
