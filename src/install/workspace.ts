import { dirname, relative, resolve, sep } from "node:path";

/** The read-only disk access needed to compute an install. */
export interface Disk {
  resolveLinks(path: string): string;
  read(realPath: string): Buffer | null;
  exists(path: string): boolean;
}

/** One real file, before and after. Null stands for no file. */
export interface Edit {
  /** Relative to the root of the install, as the lock file has it. */
  name: string;
  /** With every link followed. */
  realPath: string;
  /** The real path from the root, where a link makes it differ from the name. */
  linkedTo?: string;
  before: Buffer | null;
  after: Buffer | null;
  /** Others write this file too. */
  shared: boolean;
}

/** Pending file contents, in memory. Two names that resolve to one real file share one edit. */
export interface Workspace {
  relativeName(path: string): string;
  absolutePath(name: string): string;
  open(name: string, shared: boolean): Edit;
  opened(): Edit[];
  /** The folders below the root that must be created for `name`, outermost first. */
  missingFolders(name: string): string[];
}

export function createWorkspace(root: string, disk: Disk): Workspace {
  const edits = new Map<string, Edit>();
  const absolutePath = (name: string): string => resolve(root, name);
  const missingFolders = (name: string): string[] => {
    const folder = dirname(name);
    const isThere = folder === "." || disk.exists(absolutePath(folder));
    return isThere ? [] : [...missingFolders(folder), folder];
  };
  return {
    relativeName: (path) => relative(root, path).replaceAll(sep, "/"),
    absolutePath,
    missingFolders,
    opened: () => [...edits.values()],
    open(name, shared) {
      const realPath = disk.resolveLinks(absolutePath(name));
      const known = edits.get(realPath);
      if (known) return known;
      const before = disk.read(realPath);
      const realName = relative(disk.resolveLinks(root), realPath).replaceAll(sep, "/");
      const linkedTo = realName === name ? undefined : realName;
      const edit = { name, realPath, linkedTo, before, after: before, shared };
      edits.set(realPath, edit);
      return edit;
    },
  };
}

export function isSameContent(a: Buffer | null, b: Buffer | null): boolean {
  return a && b ? a.equals(b) : a === b;
}
