import type { Lock } from "../model/lock-schema.ts";
import { isSameEntry } from "../platforms/settings/entry-matching.ts";
import { reconcileEntries } from "../platforms/settings/json-entries.ts";
import { decodeUtf8 } from "../system/disk.ts";
import { sha256 } from "../system/hash.ts";
import { conflictVersions } from "../system/merge-conflict.ts";
import { tryOrUndefined } from "../system/try-or-undefined.ts";
import { blockBody, withBlock, withoutBlock } from "./blocks.ts";
import type { Change } from "./plan.ts";
import type { Edit, Workspace } from "./workspace.ts";

/** Puts our blocks into Markdown files and takes the stale ones out. */
export function reconcileBlocks(
  workspace: Workspace,
  wanted: Extract<Change, { type: "block" }>[],
  owned: Lock["blocks"],
): Lock["blocks"] {
  const isCreated = (edit: Edit): boolean =>
    !edit.before || owned.some((old) => old.createdFile && workspace.open(old.path, true) === edit);
  const textIn = (edit: Edit): string =>
    edit.after ? decodeUtf8(edit.after, workspace.absolutePath(edit.name)) : "";

  const names = new Set(wanted.map(({ path }) => workspace.relativeName(path)));
  const blocks = [...names].map((name) => {
    const texts = wanted.filter(({ path }) => workspace.relativeName(path) === name);
    const body = [...new Set(texts.map(({ text }) => blockBody(text)))].join("\n\n");
    const edit = workspace.open(name, true);
    edit.after = Buffer.from(withBlock(textIn(edit), name, body, workspace.absolutePath(name)));
    return { path: name, sha256: sha256(body), createdFile: isCreated(edit) };
  });

  for (const { path: name } of owned.filter(({ path }) => !names.has(path))) {
    const edit = workspace.open(name, true);
    if (!edit.after?.includes("<!-- abp-recipes:")) continue;
    const text = withoutBlock(textIn(edit), name, workspace.absolutePath(name));
    edit.after = !text && isCreated(edit) ? null : Buffer.from(text);
  }
  return blocks;
}

/** A settings file whose merge conflict lies only in our hooks, as our side has it. Any other stays as it is. */
function withoutOwnConflict(text: string, file: string, launcher: string): string {
  const [ours, theirs] = conflictVersions(text);
  if (theirs === undefined) return text;
  const nothing = { entries: [], containers: [] };
  const [ourRest, theirRest] = [ours, theirs].map((version) =>
    tryOrUndefined(
      () => reconcileEntries(version, [], nothing, { file, comments: true, launcher }).text,
    ),
  );
  return ourRest !== undefined && ourRest === theirRest ? ours : text;
}

/** Puts our entries into JSON files and takes the stale ones out. */
export function reconcileSettings(
  workspace: Workspace,
  wanted: Extract<Change, { type: "json" }>[],
  owned: Lock["settings"],
  launcher: string,
): Lock["settings"] {
  const changes = wanted.map((change) => ({
    ...change,
    path: workspace.relativeName(change.path),
  }));
  const edits = new Set([...changes, ...owned].map(({ path }) => workspace.open(path, true)));

  return [...edits].flatMap((edit) => {
    const isThisFile = ({ path }: { path: string }): boolean => workspace.open(path, true) === edit;
    const [here, former] = [changes.filter(isThisFile), owned.filter(isThisFile)];
    const comments = (here.length ? here : former).every((each) => each.comments);
    const entries = here
      .flatMap((change) => change.entries)
      .filter((entry, index, all) => all.findIndex((each) => isSameEntry(each, entry)) === index);

    const file = workspace.absolutePath(edit.name);
    const { text, ...ownership } = reconcileEntries(
      edit.before && withoutOwnConflict(decodeUtf8(edit.before, file), file, launcher),
      entries,
      {
        entries: former.flatMap((old) => old.entries),
        containers: former.flatMap((old) => old.containers),
      },
      // Taking our entries out of a file harms nothing, even if its CLI rejects the comments.
      { file, comments: comments || !here.length, launcher, indent: here[0]?.indent },
    );
    edit.after = text === null ? null : Buffer.from(text);
    return entries.length ? [{ path: edit.name, comments, ...ownership }] : [];
  });
}
