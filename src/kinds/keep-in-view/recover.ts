import type { TranscriptRecord } from "../../transcript/records.ts";
import { type Anchor, type PolicyLabel, readAnchor } from "./anchor.ts";

export type Recovery =
  { policy: PolicyLabel; bytes: Uint8Array; at?: string } | { refusal: string; foundNone?: true };

/**
 * The byte sequences that decode to `text`, one for each encoding that a policy may be saved in.
 */
function possibleEncodings(text: string): Uint8Array[] {
  const withBom = `\ufeff${text}`;
  const utf16 = (littleEndian: boolean): Uint8Array => {
    const view = new DataView(new ArrayBuffer(withBom.length * 2));
    for (let at = 0; at < withBom.length; at++) {
      view.setUint16(at * 2, withBom.charCodeAt(at), littleEndian);
    }
    return new Uint8Array(view.buffer);
  };
  const utf8 = new TextEncoder();
  return [utf8.encode(text), utf8.encode(withBom), utf16(true), utf16(false)];
}

/**
 * Recovers the policy's bytes from the last re-anchor, if they match the digest recorded with it.
 */
export function recoverPolicy(
  records: Iterable<TranscriptRecord>,
  computeDigest: (bytes: Uint8Array) => string,
): Recovery {
  const texts = new Map<string, string>();
  const partKey = ({ copy, of }: Anchor, part: number): string => `${copy?.digest} ${part}/${of}`;
  let last: (Anchor & { at?: string }) | undefined;
  for (const record of records) {
    const anchor = record.type === "hook-context" ? readAnchor(record.text) : undefined;
    if (!anchor) continue;
    if (anchor.copy) texts.set(partKey(anchor, anchor.part), anchor.copy.text);
    last = { ...anchor, at: record.at };
  }
  if (!last)
    return { refusal: "the transcript holds no re-anchor that a hook wrote.", foundNone: true };
  const { policy, copy, of, at } = last;
  if (!copy) return { refusal: "the last re-anchor is an index, which is not the policy's text." };
  let text = "";
  for (let part = 1; part <= of; part++) {
    const partText = texts.get(partKey(last, part));
    if (partText === undefined)
      return { refusal: `the last re-anchor lacks part ${part} of ${of}.` };
    text += partText;
  }
  const bytes = possibleEncodings(text).find((each) => computeDigest(each) === copy.digest);
  return bytes
    ? { policy, bytes, at }
    : { refusal: `the text of the last re-anchor does not have the hash #${policy.hash}.` };
}
