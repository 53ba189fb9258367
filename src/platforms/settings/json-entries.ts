import { isDeepStrictEqual } from "node:util";
import { findNodeAtOffset, type Node } from "jsonc-parser";
import type { JsonEntry, LockedContainer, LockedEntry } from "../../model/lock-schema.ts";
import { InputError } from "../../system/errors.ts";
import type { Json } from "../../system/json.ts";
import { isObject, tryParseJson } from "../../system/json.ts";
import { detectIndent, formatJson } from "../../system/json-format.ts";
import {
  insertLast,
  type JsonFile,
  lineAt,
  nodeAt,
  nodeSource,
  parseJson,
  removeNode,
  replaceNode,
} from "../../system/json-text.ts";
import {
  findEntry,
  findStrayHooks,
  isSameEntry,
  nodesToRemove,
  startsLauncher,
} from "./entry-matching.ts";

/** What is ours in one JSON file. */
export interface Ownership {
  entries: LockedEntry[];
  containers: LockedContainer[];
}

interface Document extends JsonFile {
  text: string;
  containers: LockedContainer[];
  indent?: string;
}

const BLANK = /^\s*$/;
const parseRoot = (document: Document): Node => parseJson(document.text, document);

/**
 * Edits a JSON file so that our entries in it are exactly `wanted`. A null text means no file.
 * `launcher` is the end of our launcher's path, which distinguishes our hooks from others.
 */
export function reconcileEntries(
  before: string | null,
  wanted: JsonEntry[],
  owned: Ownership,
  options: JsonFile & { launcher: string; indent?: string },
): Ownership & { text: string | null } {
  const document: Document = { ...options, text: before ?? "", containers: [] };
  for (const { at, was } of owned.containers) recordContainer(document, at, was);
  if (BLANK.test(document.text)) {
    if (!wanted.length) return { text: before, entries: [], containers: [] };
    recordContainer(document, [], before);
    document.text = "{}\n";
  }

  // Add before removing, so that a container keeps its position when one entry replaces another.
  for (const entry of wanted) expandOneLiner(document, entry);
  const entries = wanted.map((entry) => addEntry(document, entry, owned.entries, options.launcher));
  const stale = owned.entries.filter((old) => !wanted.some((entry) => isSameEntry(entry, old)));
  const removedPaths = stale
    .filter((entry) => !entry.theirs && removeEntry(document, entry))
    .map(({ at }) => at);
  for (;;) {
    const [stray] = findStrayHooks(parseRoot(document), options.launcher, wanted);
    if (!stray) break;
    document.text = removeNode(document.text, stray.node);
    removedPaths.push(stray.at);
  }

  const text = restoreEmptyContainers(document, removedPaths, wanted);
  const containers = document.containers.filter(({ at }) =>
    entries.some((entry) => startsWith(entry.at, at)),
  );
  return { text, entries, containers };
}

/**
 * A formatter writes a short object on one line, as `{ "a": 1 }`. With a hook in it, the line would
 * be too long for that formatter, so the object is first put on several.
 */
function expandOneLiner(document: Document, entry: JsonEntry): void {
  const root = parseRoot(document);
  if (!isObject(entry.value) || findEntry(root, entry)) return;
  for (let depth = 0; depth < entry.at.length; depth++) {
    const at = entry.at.slice(0, depth);
    const node = nodeAt(root, at);
    const source = node ? nodeSource(document.text, node) : "";
    const value = /^\{ ".*\}$/.test(source) ? tryParseJson(source) : undefined;
    if (!node || value === undefined) continue;
    const indent = detectIndent(document.text) ?? document.indent ?? "  ";
    const margin = indent.repeat(depth);
    const lineEnd = document.text.includes("\r\n") ? "\r\n" : "\n";
    const expanded = formatJson(value, indent, margin.length).replaceAll("\n", lineEnd + margin);
    // Parsing drops a repeated key and rewrites some numbers, and neither may be lost.
    if (withoutSpace(expanded) !== withoutSpace(source)) return;
    recordContainer(document, at, source);
    document.text = replaceNode(document.text, node, expanded);
    return;
  }
}

function addEntry(
  document: Document,
  entry: JsonEntry,
  owned: LockedEntry[],
  launcher: string,
): LockedEntry {
  const root = parseRoot(document);
  const { at, how, value } = entry;
  if (findEntry(root, entry)) {
    const theirs = startsLauncher(value, launcher) ? {} : { theirs: true as const };
    return owned.findLast((old) => isSameEntry(old, entry)) ?? { at, how, value, ...theirs };
  }

  let depth = at.length;
  while (!nodeAt(root, at.slice(0, depth))) depth -= 1;
  const node = nodeAt(root, at.slice(0, depth)) ?? root;
  if (depth === at.length && how === "set") {
    const earlier = owned.find((old) => !old.theirs && findEntry(root, old) === node);
    const replaced = earlier ? earlier.replaced : nodeSource(document.text, node);
    document.text = replaceNode(document.text, node, JSON.stringify(value));
    return { at, how, value, ...(replaced !== undefined && { replaced }) };
  }

  const needed = depth === at.length ? "array" : "object";
  if (node.type !== needed) {
    throw new InputError(`"${at.slice(0, depth).join(".")}" must be an ${needed}. Mend it first.`, {
      file: document.file,
      line: lineAt(document.text, node.offset),
    });
  }
  if (!node.children?.length)
    recordContainer(document, at.slice(0, depth), nodeSource(document.text, node));
  const innermost = how === "append" ? at.length : at.length - 1;
  for (let end = depth + 1; end <= innermost; end += 1)
    recordContainer(document, at.slice(0, end), null);

  const leaf = how === "append" && depth < at.length ? [value] : value;
  const nested = at.slice(depth + 1).reduceRight<Json>((inner, key) => ({ [key]: inner }), leaf);
  document.text = insertLast(document.text, node, nested, at[depth], document.indent);
  return { at, how, value };
}

function removeEntry(document: Document, entry: LockedEntry): boolean {
  const node = findEntry(parseRoot(document), entry);
  if (!node) return false;
  if (entry.replaced !== undefined) {
    document.text = replaceNode(document.text, node, entry.replaced);
    return false;
  }
  // Later items are removed first, so the offsets of earlier ones stay valid.
  for (const { offset } of nodesToRemove(node, entry)) {
    const found = findNodeAtOffset(parseRoot(document), offset);
    if (found) document.text = removeNode(document.text, found);
  }
  return true;
}

/**
 * Restores each container that has become empty to its state before the install, innermost first.
 */
function restoreEmptyContainers(
  document: Document,
  removedPaths: string[][],
  wanted: JsonEntry[],
): string | null {
  const paths = [
    ...document.containers.map(({ at }) => at),
    ...removedPaths.flatMap((at) => [at, ...at.map((_, end) => at.slice(0, end))]),
  ].sort((a, b) => b.length - a.length);

  for (const at of paths) {
    const node = nodeAt(parseRoot(document), at);
    if (!node?.children) continue;
    if (wanted.some((entry) => startsWith(entry.at, at))) continue;
    const was = document.containers.find((each) => isDeepStrictEqual(each.at, at))?.was;
    const source = withoutSpace(nodeSource(document.text, node));
    if (
      was &&
      withoutSpace(was) === source &&
      isDeepStrictEqual(tryParseJson(was), tryParseJson(nodeSource(document.text, node)))
    ) {
      document.text = replaceNode(document.text, node, was);
    } else if (at.length) {
      if (source.length === 2) document.text = removeNode(document.text, node);
    } else if (withoutSpace(document.text) === "{}" && was !== undefined) {
      return was;
    }
  }
  return document.text;
}

/**
 * Keeps only the first record: a container that we created stays ours even if it is found empty
 * later.
 */
function recordContainer(document: Document, at: string[], was: string | null): void {
  if (document.containers.some((each) => isDeepStrictEqual(each.at, at))) return;
  document.containers.push({ at, was });
}

function startsWith(keys: string[], prefix: string[]): boolean {
  return prefix.every((key, index) => keys[index] === key);
}

function withoutSpace(text: string): string {
  return text.replace(/\s/g, "");
}
