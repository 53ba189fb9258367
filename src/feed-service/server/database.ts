import { closeSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { InputError } from "../../system/errors.ts";
import { ensureFolder } from "../../system/regular-files.ts";

/**
 * Applied in order; `user_version` counts those applied. Append new ones, and never edit old ones.
 */
export const MIGRATIONS = [
  `CREATE TABLE licences (
     id           TEXT PRIMARY KEY,
     holder       TEXT NOT NULL,
     keyDigest    TEXT UNIQUE,
     keyUsed      INTEGER NOT NULL DEFAULT 0,
     revoked      INTEGER NOT NULL DEFAULT 0,
     standing     TEXT NOT NULL CHECK (standing IN ('granted', 'paid', 'overdue', 'ended')),
     validUntil   INTEGER,
     subscription TEXT UNIQUE,
     customer     TEXT,
     revision     INTEGER NOT NULL DEFAULT 0
   ) STRICT;
   -- Each change gets the next revision, so that a running server can read just what is new.
   CREATE INDEX revisions ON licences (revision);
   CREATE TRIGGER inserted AFTER INSERT ON licences BEGIN
     UPDATE licences SET revision = (SELECT max(revision) + 1 FROM licences) WHERE id = new.id;
   END;
   CREATE TRIGGER updated AFTER UPDATE ON licences WHEN new.revision = old.revision BEGIN
     UPDATE licences SET revision = (SELECT max(revision) + 1 FROM licences) WHERE id = new.id;
   END;
   CREATE TABLE release (
     single    INTEGER PRIMARY KEY CHECK (single = 1),
     digest    TEXT NOT NULL,
     sequence  INTEGER NOT NULL,
     expiresAt TEXT NOT NULL,
     publicKey TEXT NOT NULL,
     signed    TEXT NOT NULL
   ) STRICT;`,

  // Adds standings. SQLite cannot alter a CHECK, so the column is replaced.
  `ALTER TABLE licences RENAME COLUMN standing TO oldStanding;
   ALTER TABLE licences ADD COLUMN standing TEXT NOT NULL DEFAULT 'ended' CHECK (standing IN
     ('granted', 'pending', 'paid', 'overdue', 'failed', 'ended', 'duplicate', 'replaced'));
   UPDATE licences SET standing = oldStanding;
   ALTER TABLE licences DROP COLUMN oldStanding;
   CREATE INDEX holders ON licences (holder COLLATE NOCASE);`,
];

/** Runs `work` with the write lock held, and keeps all of its changes or none. */
export function inTransaction<T>(database: DatabaseSync, work: () => T): T {
  database.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    database.exec("COMMIT");
    return result;
  } catch (error) {
    if (database.isTransaction) database.exec("ROLLBACK");
    throw error;
  }
}

/** Opens the database, creating or migrating it as needed. Several processes may share it. */
export function openDatabase(file: string, migrations = MIGRATIONS): DatabaseSync {
  ensureFolder(dirname(file), 0o700);
  // SQLite copies this file's mode to its WAL and shared-memory files, which can hold buyers' email
  // addresses.
  closeSync(openSync(file, "a", 0o600));
  const database = new DatabaseSync(file, { timeout: 5000 });
  try {
    // FULL syncs each commit to disk before the server acknowledges it.
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    inTransaction(database, () => {
      const version = Number(database.prepare("PRAGMA user_version").get()?.user_version);
      if (version > migrations.length) {
        throw new InputError(
          `The database has schema ${version}, and this server knows ${migrations.length}. Run the newer server, or restore a backup.`,
          { file },
        );
      }
      for (const migration of migrations.slice(version)) database.exec(migration);
      if (version < migrations.length) database.exec(`PRAGMA user_version = ${migrations.length}`);
    });
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
