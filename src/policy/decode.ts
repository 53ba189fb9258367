import { InputError } from "../system/errors.ts";

/** UTF-8, or UTF-16 as Windows saves it. */
export function encodingOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  const mark = (bytes[0] ?? 0) * 256 + (bytes[1] ?? 0);
  return mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
}

/** A policy's text, without its byte order mark. */
export function decodePolicy(bytes: Uint8Array, file = "ABP.md"): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`This is not valid ${encoding.toUpperCase()}. Save it as UTF-8.`, {
      file,
    });
  }
}
