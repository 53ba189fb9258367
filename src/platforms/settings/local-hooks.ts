import { existsSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { JsonEntry, LockedContainer } from "../../model/lock-schema.ts";
import { writeAtomically } from "../../system/atomic-write.ts";
import { decodeUtf8, resolveLinks } from "../../system/disk.ts";
import { filterIgnored, runGit } from "../../system/git.ts";
import type { Json } from "../../system/json.ts";
import { isObject, tryParseJson, valueAt } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import { detectIndent } from "../../system/json-format.ts";
import { readRegularFile } from "../../system/regular-files.ts";
import { readState, writeState } from "../../transcript/state-file.ts";
import type { Platform } from "../platform.ts";
import { isSameEntry, startsLauncher } from "./entry-matching.ts";
import { reconcileEntries } from "./json-entries.ts";

/*
 * A CLI that starts in a subfolder does not read the project's committed settings, but may read a
 * personal file at the repository's root. Git leaves that file alone on a branch switch too. So each
 * clone keeps a copy of our hooks there. From 1.0.56, Claude Code runs identical hooks once.
 */

const LAUNCHER = ".abp/hook.sh";

/** What the copy changed in a clone, so that it can be undone. It is kept in the git folder. */
interface LocalRecord {
  containers: LockedContainer[];
  /** The text that was appended to `info/exclude`. */
  exclusion: string;
}

interface Clone {
  /** The main working tree, whose personal settings serve its linked worktrees too. */
  root: string;
  gitFolder: string;
}

export interface LocalHooksChange {
  file: string;
  action: "added" | "updated" | "removed";
}

function findClone(projectRoot: string): Clone | undefined {
  const plain = join(projectRoot, ".git");
  if (existsSync(join(plain, "HEAD"))) return { root: projectRoot, gitFolder: plain };
  const output = runGit(projectRoot, ["rev-parse", "--show-toplevel", "--git-common-dir"]);
  const [top, common] = output?.trim().split("\n") ?? [];
  if (!top || !common) return undefined;
  const gitFolder = resolve(projectRoot, common);
  return { root: basename(gitFolder) === ".git" ? dirname(gitFolder) : top, gitFolder };
}

/** Our hook groups in a settings file's value, without other people's handlers. */
function ourGroups(settings: Json | undefined): JsonEntry[] {
  const events = valueAt(settings, ["hooks"]);
  return Object.entries(isObject(events) ? events : {}).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).filter(isObject).flatMap((group): JsonEntry[] => {
      const hooks = [group.hooks ?? []].flat().filter((hook) => startsLauncher(hook, LAUNCHER));
      return hooks.length > 0
        ? [{ at: ["hooks", event], how: "append", value: { ...group, hooks } }]
        : [];
    }),
  );
}

const readText = (file: string): string | null =>
  existsSync(file) ? decodeUtf8(readRegularFile(file), file) : null;

const excludeFile = ({ gitFolder }: Clone): string => join(gitFolder, "info", "exclude");

/** Keeps the file out of `git status`, and returns the text that this took. */
function exclude(clone: Clone, name: string): string {
  if (filterIgnored(clone.root, [name]).length > 0) return "";
  const before = readText(excludeFile(clone)) ?? "";
  const exclusion = `${/[^\n]$/.test(before) ? "\n" : ""}/${name}\n`;
  writeAtomically(excludeFile(clone), before + exclusion);
  return exclusion;
}

function removeExclusion(clone: Clone, exclusion: string): void {
  const before = readText(excludeFile(clone));
  if (exclusion && before) writeAtomically(excludeFile(clone), before.replace(exclusion, ""));
}

function writeLocalHooks(
  platform: Platform,
  projectRoot: string,
  wanted: JsonEntry[],
  indent?: string,
): LocalHooksChange | undefined {
  const name = platform.config.subfolders?.localSettings;
  const clone = name && findClone(projectRoot);
  if (!clone) return undefined;
  const file = join(clone.root, name);
  const present = ourGroups(tryReadJson(file));
  if (
    present.length === wanted.length &&
    wanted.every((entry) => present.some((each) => isSameEntry(each, entry)))
  ) {
    return undefined;
  }
  // Some projects commit this file. A copy there would show in `git status`.
  if (runGit(clone.root, ["ls-files", "--", name])) return undefined;

  const recordFile = join(clone.gitFolder, `abp-recipes-${platform.id}.json`);
  const record = readState<LocalRecord>(recordFile) ?? { containers: [], exclusion: "" };
  const owned = { entries: [], containers: record.containers };
  const options = {
    file,
    comments: platform.config.settingsAllowComments,
    launcher: LAUNCHER,
    indent,
  };
  const { text, containers } = reconcileEntries(readText(file), wanted, owned, options);

  if (wanted.length > 0) {
    writeState(recordFile, { containers, exclusion: exclude(clone, name) || record.exclusion });
    writeAtomically(resolveLinks(file), text ?? "");
    return { file, action: present.length > 0 ? "updated" : "added" };
  }
  if (text === null) rmSync(file);
  else writeAtomically(resolveLinks(file), text);
  // A file that we made, and that holds the person's own settings by now, must stay out of git.
  const wasCreated = record.containers.some(({ at, was }) => at.length === 0 && was === null);
  if (text === null || !wasCreated) removeExclusion(clone, record.exclusion);
  rmSync(recordFile, { force: true });
  return { file, action: "removed" };
}

/**
 * Makes the personal settings hold the same hooks of ours as the committed ones. It leaves them as
 * they are while the committed file cannot be read, as in a merge conflict. Throws if the personal
 * file cannot be read or written.
 */
export function syncLocalHooks(
  platform: Platform,
  projectRoot: string,
): LocalHooksChange | undefined {
  if (!platform.config.subfolders?.localSettings) return undefined;
  const text = readText(join(projectRoot, platform.config.layouts.project?.settings ?? "")) ?? "";
  const settings = tryParseJson(text.replace(/^\ufeff/, ""));
  if (settings === undefined) return undefined;
  return writeLocalHooks(platform, projectRoot, ourGroups(settings), detectIndent(text));
}

export function removeLocalHooks(
  platform: Platform,
  projectRoot: string,
): LocalHooksChange | undefined {
  return writeLocalHooks(platform, projectRoot, []);
}
