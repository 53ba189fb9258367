import { relative } from "node:path";
import type { Command } from "commander";
import type { Pack } from "../../model/catalogue-schema.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { addedPacksText, addPacks } from "../add-packs.ts";
import { type SharedFlags, withFlags } from "../flags.ts";
import { policyFileFromFlags } from "../policy-file.ts";

interface Flags extends SharedFlags {
  list?: true;
  dryRun?: true;
}

function findPack(name: string, packs: Pack[]): Pack {
  const pack = packs.find(({ id }) => id === name.toLowerCase());
  if (pack) return pack;
  const ids = packs.map(({ id }) => id);
  throw new InputError(unknownName("pack", name, ids));
}

function listPacks(packs: Pack[], { json }: Flags): void {
  const width = Math.max(...packs.map(({ id }) => id.length)) + 2;
  if (json) printJson({ packs });
  else print(...packs.flatMap(({ id, summary }) => wrap(summary, id.padEnd(width))));
}

async function add(words: string[], flags: Flags): Promise<void> {
  const { catalogue, notices } = await activeCatalogue();
  for (const notice of notices) warn(...wrap(notice, "warning: "));
  const packs = catalogue.packs ?? [];
  if (flags.list) return listPacks(packs, flags);
  const names = words.flatMap((word) => word.split(",")).filter(Boolean);
  if (names.length === 0) throw new InputError("Name a pack. `abp-recipes add --list` shows them.");

  const file = policyFileFromFlags(flags);
  const wanted = new Set(names.map((name) => findPack(name, packs)));
  const added = addPacks(file, [...wanted], flags);
  const name = relative(".", file);
  if (flags.json) {
    const rows = added.map(({ pack, rules }) => ({ pack, rules: rules.map(({ id }) => id) }));
    printJson({ file: name, added: rows });
  } else if (flags.dryRun) {
    print(...added.map(({ text }) => text));
    warn("Dry run: nothing was changed.");
  } else {
    const isChanged = added.some(({ rules }) => rules.length > 0);
    const next =
      "They are yours to edit. `abp-recipes replay` shows what they would have stopped in past sessions. Next, run `abp-recipes install`.";
    print(...addedPacksText(added, name), ...(isChanged ? ["", ...wrap(next)] : []));
  }
}

export function define(command: Command): void {
  withFlags(command, "policy", "json")
    .argument("[packs...]", "the packs whose rules to append to the policy")
    .option("--list", "list the packs")
    .option("--dry-run", "print the rules and change nothing")
    .action(add);
}
