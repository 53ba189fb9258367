import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { Command } from "commander";
import { parsePublicKey } from "../../feed/public-key.ts";
import { InputError } from "../../system/errors.ts";
import { print, warn } from "../../system/output.ts";
import { parsePositiveInteger, runOperatorProgram } from "../operator-program.ts";
import { openDatabase } from "./database.ts";
import {
  createLicenceStore,
  isCurrent,
  isRetired,
  isServed,
  type Licence,
  type LicenceStore,
} from "./licences.ts";
import { putRelease } from "./release.ts";
import { serve } from "./serve.ts";
import type { Services } from "./services.ts";
import { parseSettings } from "./settings.ts";

const log: Services["log"] = (event, details) =>
  print(JSON.stringify({ at: new Date().toISOString(), event, ...details }));

function openOrCreateDatabase(): DatabaseSync {
  return openDatabase(parseSettings(process.env).database);
}

/** Opens the database without creating it, so that a mistyped path is an error. */
function openExistingDatabase(): DatabaseSync {
  const file = parseSettings(process.env).database;
  if (existsSync(file)) return openDatabase(file);
  throw new InputError("There is no database here. Check ABP_FEED_DATABASE.", { file });
}

function findOneLicence(name: string, licences: LicenceStore): Licence {
  const named = licences.named(name);
  // A cancelled duplicate shares its holder with the licence that is meant.
  const inForce = named.filter((each) => !isRetired(each));
  const [licence, ...others] = inForce.length > 0 ? inForce : named;
  if (!licence) throw new InputError("No licence has that id or holder. `list` shows them all.");
  if (others.length === 0) return licence;
  const ids = [licence, ...others].map(({ id }) => id).join(", ");
  throw new InputError(`Several licences match. Name one by its id: ${ids}.`);
}

function toListRow(licence: Licence): string[] {
  const { id, holder, standing, validUntil, revoked, keyDigest, keyUsed } = licence;
  const state = isServed(licence) && !isCurrent(licence, Date.now()) ? "lapsed" : standing;
  return [
    id,
    revoked ? "revoked" : state,
    validUntil === null ? "-" : new Date(validUntil).toISOString().slice(0, 10),
    keyUsed ? "used" : keyDigest ? "issued" : "none",
    holder,
  ];
}

const program = new Command("feed:server")
  .description("Serve the signed feed, and manage licences. Settings come from the environment.")
  .exitOverride();

program
  .command("serve")
  .description("start the server (the default)")
  .action(() => serve(parseSettings(process.env), log));

program
  .command("release <file>")
  .description("check a signed feed, and serve it from now on")
  .option("--key <public-key>", "the key to trust; needed the first time")
  .action(async (file: string, options: { key?: string }) => {
    const key = options.key === undefined ? undefined : parsePublicKey(options.key);
    const signed = readFileSync(file === "-" ? process.stdin.fd : file, "utf8").trim();
    const { sequence, expiresAt } = await putRelease(openOrCreateDatabase(), signed, {
      key,
      now: new Date(),
    });
    print(`Serving sequence ${sequence}, good until ${expiresAt.slice(0, 10)}.`);
  });

program
  .command("grant <holder>")
  .description("make a licence without payment, and print its key")
  .option("--days <n>", "days until it runs out (default: never)", parsePositiveInteger)
  .action((holder: string, { days }: { days?: number }) => {
    if (days && days > 36_500) throw new InputError("Leave --days out for a licence without end.");
    const validUntil = days ? Date.now() + days * 86_400_000 : null;
    const { id, key } = createLicenceStore(openOrCreateDatabase()).grant(holder, validUntil);
    warn(`Granted ${id}. Its key cannot be shown again.`);
    print(key);
  });

program
  .command("rotate <licence>")
  .description("end a licence's key, and print a new one")
  .action((name: string) => {
    const licences = createLicenceStore(openExistingDatabase());
    const { id } = findOneLicence(name, licences);
    // From here on, the buyer's checkout link must not be able to replace the key.
    licences.markUsed(id);
    const key = licences.replaceKey(id);
    warn(`${id} has a new key, which cannot be shown again.`);
    print(key);
  });

program
  .command("revoke <licence>")
  .description("refuse a licence, until it is rotated")
  .action((name: string) => {
    const licences = createLicenceStore(openExistingDatabase());
    const { id, subscription } = findOneLicence(name, licences);
    licences.revoke(id);
    print(`Revoked ${id}.`);
    if (subscription) print(`To stop its payments too, cancel ${subscription} in Stripe.`);
  });

program
  .command("list [licence]")
  .description("list licences, or those with this id, holder, subscription or customer")
  .action((name?: string) => {
    const rows = createLicenceStore(openExistingDatabase()).named(name).map(toListRow);
    print(rows.map((row) => row.join("\t")).join("\n") || "No licences.");
  });

program
  .command("backup <file>")
  .description("copy the database to a new file, while the server runs")
  .action((file: string) => {
    const source = openExistingDatabase();
    if (existsSync(file)) throw new InputError("This file exists. Name a new one.", { file });
    writeFileSync(file, "", { mode: 0o600 });
    source.prepare("VACUUM INTO ?").run(file);
    print(`Backed up to ${file}.`);
  });

const args = process.argv.slice(2);
await runOperatorProgram(program, args.length > 0 ? args : ["serve"]);
