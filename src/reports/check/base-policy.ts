import { posix } from "node:path";
import type { CompiledRules } from "../../model/compiled-rules.ts";
import type { Policy } from "../../model/policy.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { decodePolicy } from "../../policy/decode.ts";
import { policyHash } from "../../policy/hash.ts";
import { parsePolicy } from "../../policy/parse.ts";
import { InputError } from "../../system/errors.ts";
import { requireGit } from "../../system/git.ts";
import { ROOT_MARKS } from "../../system/root-marks.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { Range } from "./range.ts";

const MAX_LINKS = 8;

/** A project as the base has it. Paths are from the repository's root. */
export interface BaseProject {
  /** `.` for the repository's root. */
  root: string;
  policyFile: string;
  /** Absent if the branch is the first to add one. */
  policy?: Policy;
  /** The policy, the files that it links to and the install. */
  ownPaths: string[];
  /** The CLIs' settings, from the project's root or starting with `~/`. */
  settingsPaths: string[];
}

interface StoredFile {
  bytes: Buffer;
  /** The path that was asked for, and those that it links to. */
  paths: string[];
}

function readStored(top: string, commit: string, path: string, links = 0): StoredFile | undefined {
  if (path.startsWith("../") || posix.isAbsolute(path) || links > MAX_LINKS) return undefined;
  const entry = requireGit(top, ["--literal-pathspecs", "ls-tree", commit, "--", path]).toString();
  const [mode, type, id = ""] = entry.split(/\s/);
  if (type !== "blob") return undefined;
  const bytes = requireGit(top, ["cat-file", "blob", id]);
  if (mode !== "120000") return { bytes, paths: [path] };
  const target = readStored(top, commit, posix.join(path, "..", bytes.toString()), links + 1);
  return target && { ...target, paths: [path, ...target.paths] };
}

/** The root is looked for in the commit, so a branch cannot move it by adding or deleting a policy. */
function findRoot({ top, folder }: Range, commit: string): string {
  let root = folder || ".";
  const hasMark = (mark: string): boolean =>
    Boolean(readStored(top, commit, posix.join(root, mark)));
  while (root !== "." && !ROOT_MARKS.some(hasMark)) root = posix.dirname(root);
  return root;
}

/** `rules.json` also names the settings that an install put into a workspace's packages. */
function listSettingsPaths({ top, base }: Range, installFolder: string): string[] {
  const stored = readStored(top, base, posix.join(installFolder, "rules.json"));
  const installed = tryOrUndefined(() => {
    const { targets } = JSON.parse(stored?.bytes.toString() ?? "") as CompiledRules;
    return Object.values(targets).flatMap(({ guardedPaths }) => guardedPaths ?? []);
  });
  const usual = Object.values(PLATFORMS).flatMap(({ config }) => config.guardedPaths);
  return [...usual, ...(installed ?? [])];
}

/** Reads the policy that `ref` has. `named` is its path from the repository's root, if not the usual. */
export function readBaseProject(range: Range, ref: string, named?: string): BaseProject {
  const { top, base, head } = range;
  const root = findRoot(range, base);
  const policyFile = named ?? posix.join(root, "ABP.md");
  const stored = readStored(top, base, policyFile);
  if (!stored) {
    const added = named ?? posix.join(findRoot(range, head), "ABP.md");
    if (readStored(top, head, added))
      return { root, policyFile: added, ownPaths: [], settingsPaths: [] };
    throw new InputError(
      `Neither "${ref}" nor HEAD has ${policyFile}. Commit the policy, or run check in the folder that has it.`,
    );
  }
  const file = `${ref}:${policyFile}`;
  const installFolder = posix.join(root, ".abp");
  return {
    root,
    policyFile,
    policy: parsePolicy(decodePolicy(stored.bytes, file), { file, hash: policyHash(stored.bytes) }),
    ownPaths: [...stored.paths, installFolder],
    settingsPaths: listSettingsPaths(range, installFolder),
  };
}
