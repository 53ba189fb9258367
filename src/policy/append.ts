import { lstatSync } from "node:fs";
import { relative } from "node:path";
import { writeAtomically } from "../system/atomic-write.ts";
import { assertWritable, resolveLinks } from "../system/disk.ts";
import { InputError } from "../system/errors.ts";
import { decodePolicy, encodingOf } from "./decode.ts";
import { type LoadedPolicy, loadPolicy } from "./load.ts";
import { NEW_POLICY } from "./new-policy.ts";
import { parsePolicy } from "./parse.ts";

export function loadPolicyIfExists(file: string): LoadedPolicy | undefined {
  return lstatSync(file, { throwIfNoEntry: false }) && loadPolicy(file);
}

function encodeLike(original: Uint8Array, text: string): Buffer {
  const encoding = encodingOf(original);
  if (encoding === "utf-8") return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/**
 * Adds Markdown to the end of a policy, or starts one with it. The bytes that are there stay as they
 * are, and the addition takes their encoding and line ends.
 */
export function appendToPolicy(file: string, markdown: string): void {
  const existing = loadPolicyIfExists(file);
  const before = existing?.bytes ?? Buffer.from(NEW_POLICY);
  const text = decodePolicy(before);
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const gap = /\n\r?\n$/.test(text) ? "" : /[\r\n]$/.test(text) ? "\n" : "\n\n";
  const addition = encodeLike(before, (gap + markdown).replaceAll("\n", lineEnd));
  const bytes = Buffer.concat([before, addition]);

  const place = { file: relative(".", file), hash: "" };
  const wanted = parsePolicy(markdown, place).rules.length + (existing?.policy.rules.length ?? 0);
  if (parsePolicy(decodePolicy(bytes), place).rules.length !== wanted) {
    throw new InputError("Rules at its end would not be read, so nothing was added.", place);
  }
  assertWritable(resolveLinks(file));
  writeAtomically(resolveLinks(file), bytes);
}
