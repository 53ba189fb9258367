import { readdirSync } from "node:fs";
import { basename } from "pathe";
import { findRepository, type Repository } from "../../kinds/gate/repository.ts";
import type { World } from "../../kinds/gate/world.ts";
import { isWithin } from "../../system/paths.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { HookContext } from "../hook-context.ts";
import {
  ABSENT,
  type DiskVersion,
  type FileVersion,
  isAbsent,
  versionOnDisk,
} from "./file-version.ts";
import { type HistoryMark, markHistory } from "./git-history.ts";
import { storeBlobs } from "./git-objects.ts";
import { type GitState, readGitStatus, UNTRACKED } from "./git-status.ts";
import { isCacheName, secretTest, type WatchedFiles } from "./guards.ts";
import { readSharedSettings } from "./shared-settings.ts";

const MAX_WALKED = 50_000;
const MAX_COPIES = 500;
const MAX_COPY_BYTES = 8 * 1024 * 1024;

export interface FileState extends GitState {
  version: FileVersion & Partial<DiskVersion>;
}

/** The guarded files of one worktree at one moment. */
export interface Snapshot {
  root: string;
  /** In milliseconds since 1970. */
  at: number;
  git?: { repository: Repository; head: string; mark: HistoryMark };
  /** Only those that are not as `HEAD` has them, by absolute path. */
  files: Record<string, FileState>;
}

/** The files at and below these paths, where git cannot list them. Throws if they are too many. */
function walk(starts: string[], enters: (folder: string) => boolean): string[] {
  const queue = [...new Set(starts)];
  const files: string[] = [];
  for (const path of queue) {
    const entries = tryOrUndefined(() => readdirSync(path, { withFileTypes: true }));
    if (!entries) files.push(path);
    for (const entry of entries ?? []) {
      const inner = `${path}/${entry.name}`;
      if (!entry.isDirectory()) files.push(inner);
      else if (enters(inner)) queue.push(inner);
    }
    if (files.length + queue.length > MAX_WALKED)
      throw new Error(`a rule covers over ${MAX_WALKED} files that git does not track`);
  }
  return files;
}

/** A guard's files that git does not list: those in ignored folders, and those outside the repository. */
function listUnlisted(
  guard: WatchedFiles,
  ignoredFolders: string[],
  top: string | undefined,
): string[] {
  const { set, covers, skipsIgnored } = guard;
  const isUnlisted = (path: string): boolean =>
    !top ||
    !isWithin(top, path) ||
    (!skipsIgnored && ignoredFolders.some((folder) => isWithin(folder, path)));
  const starts = [
    ...[...set.literals, ...set.searchFolders].filter(isUnlisted),
    ...(skipsIgnored ? [] : ignoredFolders.filter(covers)),
  ];
  const enters = (folder: string): boolean =>
    set.has(folder) ? covers(folder) : !isCacheName(basename(folder));
  return walk(starts, enters).filter(covers);
}

/** Gives files a `blob`, so that a change can be compared and undone. A secret is never copied. */
function copyToGit(
  top: string,
  files: Snapshot["files"],
  isSecret: (path: string) => boolean,
  earlier?: Snapshot,
): void {
  const wanted: [string, FileVersion][] = [];
  let ignoredCopies = 0;
  for (const [path, { version, isIgnored }] of Object.entries(files)) {
    if (!isWithin(top, path) || (version.size ?? Infinity) > MAX_COPY_BYTES || isSecret(path))
      continue;
    // An ignored folder may be huge, and would otherwise be copied whole over many calls.
    if (isIgnored && ++ignoredCopies > MAX_COPIES) continue;
    const known = earlier?.files[path]?.version;
    if (known?.blob && known.stamp === version.stamp) version.blob = known.blob;
    else wanted.push([path, version]);
  }
  storeBlobs(top, wanted.slice(0, 4 * MAX_COPIES));
}

/** Looks at the guards' files. `earlier` saves copying a file again that has not been written since. */
export async function takeSnapshot(
  context: HookContext,
  { root, guards, earlier }: { root: string; guards: WatchedFiles[]; earlier?: Snapshot },
  world: World,
): Promise<Snapshot> {
  const at = Date.now();
  const repository = await findRepository(root, world);
  const status = repository && readGitStatus(repository.root, root, guards);
  const states = new Map<string, GitState>();
  const ignoredFolders: string[] = [];
  for (const [path, state] of status?.paths ?? []) {
    if (path.endsWith("/")) {
      if (state.isIgnored) ignoredFolders.push(path.slice(0, -1));
    } else if (
      guards.some((guard) => guard.covers(path) && !(state.isIgnored && guard.skipsIgnored))
    ) {
      states.set(path, state);
    }
  }
  for (const path of guards.flatMap((guard) =>
    listUnlisted(guard, ignoredFolders, repository?.root),
  )) {
    if (!states.has(path))
      states.set(path, {
        ...UNTRACKED,
        isIgnored: Boolean(repository && isWithin(repository.root, path)),
      });
  }

  const files: Snapshot["files"] = {};
  for (const [path, state] of states) {
    const version = versionOnDisk(path) ?? ABSENT;
    if (!isAbsent(version) || !isAbsent(state.committed)) files[path] = { ...state, version };
  }
  for (const [path, version] of readSharedSettings(context, root, world)) {
    if (guards.some((guard) => guard.covers(path))) files[path] = { ...UNTRACKED, version };
  }
  if (!repository || !status) return { root, at, files };
  copyToGit(repository.root, files, secretTest(context, root, world), earlier);
  return { root, at, files, git: { repository, head: status.head, mark: markHistory(repository) } };
}
