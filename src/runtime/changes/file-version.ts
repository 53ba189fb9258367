import { lstatSync } from "node:fs";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";

/** One state of a file. It never holds the content. */
export interface FileVersion {
  /** As git writes it. */
  mode: string;
  /** The id of the content in git's object store, if it is there. */
  blob?: string;
  /** Differs after each write. */
  stamp?: string;
}

export const ABSENT: FileVersion = { mode: "000000" };
export const LINK_MODE = "120000";

export const isAbsent = ({ mode }: FileVersion): boolean => mode === ABSENT.mode;

export function versionInGit(mode = ABSENT.mode, blob?: string): FileVersion {
  return mode === ABSENT.mode ? ABSENT : { mode, blob };
}

export function isSameVersion(a: FileVersion, b: FileVersion): boolean {
  if (isAbsent(a) || isAbsent(b)) return isAbsent(a) && isAbsent(b);
  if (a.mode !== b.mode && process.platform !== "win32") return false;
  return a.blob && b.blob ? a.blob === b.blob : a.stamp !== undefined && a.stamp === b.stamp;
}

export interface DiskVersion extends FileVersion {
  size: number;
  /** When it was last written or moved, in milliseconds since 1970. */
  changedAt: number;
}

/** The file or link at a path. Undefined for anything else, such as a folder or a pipe. */
export function versionOnDisk(path: string): DiskVersion | undefined {
  const stats = tryOrUndefined(() => lstatSync(path, { throwIfNoEntry: false }));
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return undefined;
  const { size, mtimeMs, ctimeMs } = stats;
  const mode = stats.isSymbolicLink() ? LINK_MODE : stats.mode & 0o100 ? "100755" : "100644";
  return { mode, stamp: `${size} ${mtimeMs} ${ctimeMs}`, size, changedAt: ctimeMs };
}
