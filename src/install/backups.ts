import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { stateFolder } from "../system/user-folders.ts";
import type { InstallPlace } from "./edits.ts";
import { sha256 } from "./lock-file.ts";
import type { Edit } from "./workspace.ts";

/** Where an install's backups go, with a spare copy of its lock. A managed one uses no home. */
export function backupFolderOf({ scope, root, installFolder }: InstallPlace): string {
  if (scope === "managed") return join(installFolder, "backups");
  return join(stateFolder(), "backups", `${basename(root)}-${sha256(installFolder).slice(0, 8)}`);
}

/** Saves the former bytes of `edits` in a new folder that only this user reads, and returns it. */
export function backUp(edits: Edit[], place: InstallPlace): string | null {
  if (!edits.length) return null;
  const parent = backupFolderOf(place);
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  const time = new Date().toISOString().slice(0, 19).replaceAll(":", "");
  const folder = mkdtempSync(join(parent, `${time}-`));
  for (const { name, before } of edits) {
    const copy = join(folder, name.replace(/^(\.\.\/)+/, ""));
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, before ?? "", { mode: 0o600, flush: true });
  }
  return folder;
}
