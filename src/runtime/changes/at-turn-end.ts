import { existsSync } from "node:fs";
import { runGit } from "../../system/git.ts";
import { hookWorld } from "../gates/hook-world.ts";
import type { Handler } from "../hook-context.ts";
import { type Breach, breaksRule, readBreaches, writeBreaches } from "./breaches.ts";
import { ABSENT, type FileVersion, isSameVersion, versionOnDisk } from "./file-version.ts";
import { findGuards } from "./guards.ts";
import { formatNotice } from "./messages.ts";
import { offerUndo } from "./offered-undos.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { planUndo } from "./undo.ts";

/** Looks up a file's version: in the snapshot, or else in `HEAD`. */
function versionLookup({ files, git }: Snapshot, paths: string[]): (path: string) => FileVersion {
  const top = git?.repository.root ?? "";
  const clean = paths.filter((path) => git && !files[path] && versionOnDisk(path));
  const names = clean
    .map((path) => `HEAD:${path.slice(top.length + 1).replaceAll("\n", " ")}\n`)
    .join("");
  const lines = names
    ? runGit(top, ["cat-file", "--batch-check=%(objectname)"], names)?.split("\n")
    : [];
  const blobs = new Map(
    clean.map((path, index) => [path, lines?.[index]?.match(/^[\da-f]+$/)?.[0]]),
  );
  return (path) =>
    files[path]?.version ?? { ...(versionOnDisk(path) ?? ABSENT), blob: blobs.get(path) };
}

/** Tells the person, once, of each reported change that is still there. */
export const reportTurn: Handler = async (context) => {
  const all = readBreaches(context);
  const untold = all.filter(({ isTold }) => !isTold);
  if (untold.length === 0) return {};
  const world = hookWorld(context);
  const notices: string[] = [];
  const kept = all.filter(({ isTold }) => isTold);
  for (const root of new Set(untold.map((each) => each.root).filter((each) => existsSync(each)))) {
    const guards = await findGuards(context.rules, root, world);
    const snapshot = await takeSnapshot(context, { root, guards }, world);
    const inRoot = untold.filter((each) => each.root === root);
    const currentVersion = versionLookup(
      snapshot,
      inRoot.map(({ path }) => path),
    );
    for (const guard of guards) {
      const left: Breach[] = [];
      for (const breach of inRoot.filter(({ rule }) => rule === guard.rule.id)) {
        if (await breaksRule(guard, { ...breach, to: currentVersion(breach.path) }, root, world))
          left.push(breach);
      }
      if (left.length === 0) continue;
      // A file that was written again may hold a person's work by now.
      const unchanged = left.filter(({ path, to }) => isSameVersion(to, currentVersion(path)));
      const undo =
        unchanged.length === left.length
          ? planUndo(left, snapshot.git?.repository.root)
          : undefined;
      if (undo) offerUndo(context.input.session, undo.command, undo.paths);
      notices.push(formatNotice(guard.rule, left, undo, world.projectRoot));
      kept.push(...left.map((breach) => ({ ...breach, isTold: true })));
    }
  }
  writeBreaches(context, kept);
  return { notice: notices.join("\n\n") || undefined };
};
