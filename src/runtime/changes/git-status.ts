import { runGit } from "../../system/git.ts";
import { isWithin } from "../../system/paths.ts";
import { ABSENT, type FileVersion, versionInGit } from "./file-version.ts";
import type { WatchedFiles } from "./guards.ts";

/** What git knows of a path that is not as `HEAD` has it. */
export interface GitState {
  committed: FileVersion;
  staged: FileVersion;
  /** It has a conflict, or is on disk as it is staged. That is how a merge leaves a file. */
  mayBeMerged?: boolean;
  isIgnored?: boolean;
}

export interface GitStatus {
  head: string;
  /** By absolute path. An ignored folder ends in `/`, and is not listed further. */
  paths: Map<string, GitState>;
}

export const UNTRACKED: GitState = { committed: ABSENT, staged: ABSENT };

/** A glob that is one name at any depth, and that git reads as we do. */
const BARE_NAME = /^(?:\*\*\/)?([\w*?@-][\w.*?@-]*|\.[\w*?@-][\w.*?@-]*)(?:\/|\/\*\*)?$/;

/** Pathspecs that cover at least a guard's files, so that git need not look at the others. */
function listPathspecs({ rule, set }: WatchedFiles, top: string, root: string): string[] {
  const names = (rule.params.path ?? []).flatMap((glob) => {
    const isAnchored = glob.endsWith("/**") && !glob.startsWith("**/");
    return isAnchored ? [] : (BARE_NAME.exec(glob)?.[1] ?? []);
  });
  // Each bare name has the root as its search folder. Any further one is from another sort of glob.
  const needsRoot = set.searchFolders.filter((folder) => folder === root).length > names.length;
  const paths = [
    ...set.literals,
    ...set.searchFolders.filter((folder) => needsRoot || folder !== root),
  ];
  return [
    ...paths
      .filter((path) => isWithin(top, path))
      .map((path) => `:(literal)${path.slice(top.length + 1) || "."}`),
    ...names.flatMap((name) => [`:(glob)**/${name}`, `:(glob)**/${name}/**`]),
  ];
}

function parseEntry(entry: string): [string, GitState] | undefined {
  const fields = entry.split(" ");
  const from = (index: number): string => fields.slice(index).join(" ");
  const [type, letters] = fields;
  if (type === "?" || type === "!") return [from(1), { ...UNTRACKED, isIgnored: type === "!" }];
  if (type === "u") {
    const ours = versionInGit(fields[4], fields[8]);
    return [from(10), { committed: ours, staged: ours, mayBeMerged: true }];
  }
  if (type !== "1") return undefined;
  const committed = versionInGit(fields[3], fields[6]);
  const staged = versionInGit(fields[4], fields[7]);
  return [from(8), { committed, staged, mayBeMerged: letters?.[1] === "." }];
}

/** Asks git which of the guards' files differ from `HEAD`. Throws if git gives no answer. */
export function readGitStatus(top: string, root: string, guards: WatchedFiles[]): GitStatus {
  const pathspecs = [...new Set(guards.flatMap((guard) => listPathspecs(guard, top, root)))];
  const status: GitStatus = { head: "", paths: new Map() };
  if (pathspecs.length === 0) return status;
  const output = runGit(top, [
    ..."--no-optional-locks status --porcelain=v2 -z --branch --no-ahead-behind --no-renames".split(
      " ",
    ),
    ..."--untracked-files=all --ignored=matching --ignore-submodules=all --".split(" "),
    ...(pathspecs.includes(":(literal).") ? [] : pathspecs),
  ]);
  if (output === undefined) throw new Error("`git status` failed or took too long");
  for (const entry of output.split("\0")) {
    status.head ||= /^# branch\.oid ([\da-f]+)$/.exec(entry)?.[1] ?? "";
    const [path, state] = parseEntry(entry) ?? [];
    // A file that was taken out of the index is listed again, as untracked.
    if (state && !status.paths.has(`${top}/${path}`)) status.paths.set(`${top}/${path}`, state);
  }
  return status;
}
