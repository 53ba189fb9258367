import { readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runGit } from "../../system/git.ts";
import { gatesFolder } from "../gates/state-paths.ts";
import { type FileVersion, LINK_MODE } from "./file-version.ts";

const quoteForGit = (path: string): string =>
  `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r")}"`;

/** Copies files into git's object store, and sets each one's `blob`. No ref points at the copies. */
export function storeBlobs(top: string, files: [string, FileVersion][]): void {
  const store = (how: string, input: string): string | undefined =>
    runGit(top, ["-c", "core.safecrlf=false", "hash-object", "-w", how], input);
  const plain = files.filter(([, { mode }]) => mode !== LINK_MODE);
  const names = plain.map(([path]) => `${quoteForGit(path.slice(top.length + 1))}\n`).join("");
  const blobs = names ? store("--stdin-paths", names)?.split("\n") : [];
  for (const [index, [, version]] of plain.entries()) version.blob = blobs?.[index];
  for (const [path, version] of files) {
    if (version.mode === LINK_MODE) version.blob = store("--stdin", readlinkSync(path))?.trim();
  }
}

/** Stores a tree that holds just these files, by absolute path, and returns its id. */
export function storeTree(top: string, files: [string, FileVersion][]): string | undefined {
  const index = join(gatesFolder(), `index-${process.pid}`);
  const git = (args: string[], input = ""): string | undefined =>
    runGit(top, ["-c", "core.splitIndex=false", ...args], input, {
      ...process.env,
      GIT_INDEX_FILE: index,
    });
  const entries = files.map(
    ([path, { mode, blob }]) => `${mode} ${blob}\t${path.slice(top.length + 1)}\0`,
  );
  const isFilled = git(["update-index", "-z", "--index-info"], entries.join("")) !== undefined;
  const tree = isFilled ? git(["write-tree"])?.trim() : undefined;
  rmSync(index, { force: true });
  return tree;
}

export function readBlob(top: string, blob: string): string | undefined {
  return runGit(top, ["cat-file", "blob", blob]);
}
