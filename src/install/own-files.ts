import type { Lock } from "../model/lock-schema.ts";
import { InputError } from "../system/errors.ts";
import { sha256 } from "../system/hash.ts";
import type { Change } from "./plan.ts";
import type { Workspace } from "./workspace.ts";

type FileRecord = Lock["files"][number];

/** The hash to record for a file when the lock file is missing. */
export const UNKNOWN_HASH = "";

/**
 * Whether a file still has the recorded content. Git may give a clone CRLF line ends, which is
 * harmless outside the install folder and breaks the launcher inside it.
 */
export function isIntact(bytes: Buffer, record: FileRecord, folderName: string): boolean {
  if (sha256(bytes) === record.sha256) return true;
  const withLf = bytes.toString().replaceAll("\r\n", "\n");
  return !isInside(record.path, folderName) && sha256(withLf) === record.sha256;
}

/** Writes the files that are wholly ours and deletes the stale ones. An edited one is `kept`. */
export function reconcileFiles(
  workspace: Workspace,
  wanted: Extract<Change, { type: "file" }>[],
  owned: FileRecord[],
  folderName: string,
): { files: FileRecord[]; kept: string[] } {
  const files = wanted.map(({ path, content }) => {
    const record = { path: workspace.relativeName(path), sha256: sha256(content) };
    const edit = workspace.open(record.path, false);
    if (edit.before && isIntact(edit.before, record, folderName)) return record;
    const isOurs =
      isInside(record.path, folderName) || owned.some((old) => old.path === record.path);
    if (edit.before && !isOurs && !mentionsAbp(edit.before)) {
      throw new InputError("Install needs this name, but the file is not ours. Move it first.", {
        file: path,
      });
    }
    edit.after = Buffer.from(content);
    return record;
  });

  const kept: string[] = [];
  for (const name of new Set(owned.map(({ path }) => path))) {
    if (files.some(({ path }) => path === name)) continue;
    const edit = workspace.open(name, false);
    const { before } = edit;
    if (!before) continue;
    const isUnchanged = (old: FileRecord): boolean =>
      old.path === name &&
      (old.sha256 === UNKNOWN_HASH ? mentionsAbp(before) : isIntact(before, old, folderName));
    if (isInside(name, folderName) || owned.some(isUnchanged)) edit.after = null;
    else kept.push(name);
  }
  return { files, kept };
}

function isInside(name: string, folderName: string): boolean {
  return name.startsWith(`${folderName}/`);
}

function mentionsAbp(bytes: Buffer): boolean {
  return bytes.includes("abp-recipes") || bytes.includes(".abp/");
}
