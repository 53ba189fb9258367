import { encodingOf } from "../../policy/decode.ts";
import { requireGit } from "../../system/git.ts";
import type { Version } from "./history.ts";

export const MAX_TEXT_MEGABYTES = 16;
const MAX_TEXT_BYTES = MAX_TEXT_MEGABYTES * 1024 * 1024;

export type Content = { text: string } | { unread: "binary" | "large" };

/** A missing file, a link and a submodule have an empty text. */
export type ReadContent = (version: Version | undefined) => Content;

const asLines = (ids: string[]): string => ids.map((id) => `${id}\n`).join("");

function decode(bytes: Uint8Array): Content {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  return text.includes("\0") ? { unread: "binary" } : { text };
}

function readSizes(top: string, ids: string[]): Map<string, number> {
  const lines = requireGit(top, ["cat-file", "--batch-check=%(objectsize)"], asLines(ids))
    .toString()
    .split("\n");
  const missing = lines.find((line) => line.endsWith(" missing"));
  if (missing) throw new Error(`This clone lacks an object (${missing}). Fetch it again.`);
  return new Map(ids.map((id, index) => [id, Number(lines[index])]));
}

/** Reads these versions in batches of bounded size, which is quickest in the order given. */
export function contentReader(top: string, versions: (Version | undefined)[]): ReadContent {
  const sizes = readSizes(top, [...new Set(versions.flatMap((each) => each?.blob ?? []))]);
  const sizeOf = (id: string): number => sizes.get(id) ?? 0;
  const ids = [...sizes.keys()].filter((id) => sizeOf(id) <= MAX_TEXT_BYTES);
  const loaded = new Map<string, Uint8Array>();

  function loadFrom(first: string): void {
    let total = 0;
    const batch = ids.slice(ids.indexOf(first)).filter((id) => {
      total += sizeOf(id);
      return total <= 2 * MAX_TEXT_BYTES;
    });
    const output = requireGit(top, ["cat-file", "--batch"], asLines(batch));
    loaded.clear();
    let offset = 0;
    for (const id of batch) {
      const start = output.indexOf("\n", offset) + 1;
      loaded.set(id, output.subarray(start, start + sizeOf(id)));
      offset = start + sizeOf(id) + 1;
    }
  }

  return (version) => {
    const id = version?.blob;
    if (!id) return { text: "" };
    if (!loaded.has(id) && sizeOf(id) <= MAX_TEXT_BYTES) loadFrom(id);
    const bytes = loaded.get(id);
    return bytes ? decode(bytes) : { unread: "large" };
  };
}
