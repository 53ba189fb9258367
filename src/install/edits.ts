import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { LOCK_FILE, type Lock } from "../model/lock-schema.ts";
import { lockBytes } from "./lock-file.ts";
import { reconcileFiles } from "./own-files.ts";
import type { Change, Plan } from "./plan.ts";
import { reconcileBlocks, reconcileSettings } from "./shared-files.ts";
import { createWorkspace, type Disk, type Edit, isSameContent } from "./workspace.ts";

/** Where an install lives. */
export type InstallPlace = Pick<Plan, "scope" | "root" | "installFolder">;

/** What an install put on disk. */
export type Footprint = Pick<Lock, "files" | "blocks" | "settings" | "createdFolders">;

export const NO_FOOTPRINT: Footprint = { files: [], blocks: [], settings: [], createdFolders: [] };

/** Every change that an install or an uninstall would make. */
export interface EditSet {
  /** The files that change, in the order in which it is safe to write them. */
  edits: Edit[];
  /** The real path of every file that was looked at. */
  examined: string[];
  lock: Lock | null;
  /** The lock file to keep on disk during the edits. It lists both the old and the new entries. */
  interimLock: Lock | null;
  /** Folders to remove if they are empty afterwards, innermost first. */
  folders: string[];
  /** Files of ours that are not deleted, because somebody edited them. */
  kept: string[];
}

/** Computes the edits that turn the `owned` footprint into `plan`. A null plan removes it all. */
export function computeEdits(
  place: InstallPlace,
  plan: Plan | null,
  owned: Footprint,
  disk: Disk,
): EditSet {
  const workspace = createWorkspace(place.root, disk);
  const folderName = workspace.relativeName(place.installFolder);
  const changes = plan?.changes ?? [];
  const ofType = <Type extends Change["type"]>(type: Type): Extract<Change, { type: Type }>[] =>
    changes.filter((change): change is Extract<Change, { type: Type }> => change.type === type);

  const launcher = `${folderName || basename(place.installFolder)}/hook.sh`;
  const { files, kept } = reconcileFiles(workspace, ofType("file"), owned.files, folderName);
  const blocks = reconcileBlocks(workspace, ofType("block"), owned.blocks);
  const settings = reconcileSettings(workspace, ofType("json"), owned.settings, launcher);

  // The install folder and its parents are always removed when empty, so they are not recorded.
  const names = [...files, ...blocks, ...settings].map(({ path }) => path);
  const allFolders = [
    ...new Set([...owned.createdFolders, ...names.flatMap(workspace.missingFolders)]),
  ].filter((folder) => !`${folderName}/`.startsWith(`${folder}/`));
  const isNeeded = (folder: string): boolean => names.some((name) => name.startsWith(`${folder}/`));

  const lock: Lock | null = plan && {
    schema: 1,
    scope: plan.scope,
    policyHash: plan.policyHash,
    targets: plan.targets.map((target) => ({ ...target })),
    files,
    blocks,
    settings,
    createdFolders: allFolders.filter(isNeeded),
  };
  const lockEdit = workspace.open(
    workspace.relativeName(join(place.installFolder, LOCK_FILE)),
    false,
  );
  lockEdit.after = lock && lockBytes(lock);

  // Write a hook's files before the settings that enable it, and delete them after it is disabled.
  const writeOrder = (edit: Edit): number =>
    edit === lockEdit ? 3 : edit.shared ? 1 : edit.after ? 0 : 2;
  return {
    edits: workspace
      .opened()
      .filter(({ before, after }) => !isSameContent(before, after))
      .sort((a, b) => writeOrder(a) - writeOrder(b)),
    examined: workspace.opened().map(({ realPath }) => realPath),
    lock,
    interimLock: lock && {
      ...lock,
      files: union(owned.files, files),
      blocks: union(owned.blocks, blocks),
      settings: union(owned.settings, settings),
      createdFolders: allFolders,
    },
    folders: allFolders
      .filter((folder) => !isNeeded(folder))
      .sort()
      .reverse()
      .map(workspace.absolutePath),
    kept,
  };
}

function union<Item>(former: Item[], next: Item[]): Item[] {
  return [...former.filter((old) => !next.some((each) => isDeepStrictEqual(each, old))), ...next];
}
