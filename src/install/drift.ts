import { relative, resolve, sep } from "node:path";
import type { Lock, LockedEntry } from "../model/lock-schema.ts";
import { findEntry } from "../platforms/settings/entry-matching.ts";
import { decodeUtf8, readIfExists } from "../system/disk.ts";
import { InputError } from "../system/errors.ts";
import { sha256 } from "../system/hash.ts";
import { nodeAt, parseJson } from "../system/json-text.ts";
import { findBlock } from "./blocks.ts";
import type { InstallPlace } from "./edits.ts";
import { isIntact } from "./own-files.ts";

/** Something that the lock file records and the disk no longer holds. */
export interface Drift {
  what: "file" | "block" | "entry";
  /** `unreadable`: the file that should hold it does not parse. */
  problem: "missing" | "altered" | "unreadable";
  /** Absolute. */
  file: string;
  line?: number;
  entry?: LockedEntry;
}

/** Which of our files, blocks and settings entries are missing or altered. It only reads. */
export function findDrift(lock: Lock, place: Omit<InstallPlace, "scope">): Drift[] {
  const folderName = relative(place.root, place.installFolder).replaceAll(sep, "/");

  function inspect(
    what: Drift["what"],
    name: string,
    findProblems: (bytes: Buffer, file: string) => Pick<Drift, "problem" | "entry">[],
  ): Drift[] {
    const file = resolve(place.root, name);
    try {
      const bytes = readIfExists(file);
      if (!bytes) return [{ what, file, problem: "missing" }];
      return findProblems(bytes, file).map((found) => ({ what, file, ...found }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [{ what, file, problem: "unreadable", line: error.place?.line }];
    }
  }

  return [
    ...lock.files.flatMap((record) =>
      inspect("file", record.path, (bytes) =>
        isIntact(bytes, record, folderName) ? [] : [{ problem: "altered" }],
      ),
    ),
    ...lock.blocks.flatMap((record) =>
      inspect("block", record.path, (bytes, file) => {
        const block = findBlock(decodeUtf8(bytes, file), record.path, file);
        if (!block) return [{ problem: "missing" }];
        return sha256(block.body) === record.sha256 ? [] : [{ problem: "altered" }];
      }),
    ),
    ...lock.settings.flatMap(({ path, comments, entries }) =>
      inspect("entry", path, (bytes, file) => {
        const root = parseJson(decodeUtf8(bytes, file), { file, comments });
        return entries
          .filter((entry) => !findEntry(root, entry))
          .map((entry) => ({
            entry,
            problem: entry.how === "set" && nodeAt(root, entry.at) ? "altered" : "missing",
          }));
      }),
    ),
  ];
}
