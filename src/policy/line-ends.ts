/** A file's bytes with other line ends. UTF-16 stays as it is, since git does not convert it either. */
export function withLineEnds(bytes: Uint8Array, lineEnd: "\n" | "\r\n"): Uint8Array {
  if (bytes.includes(0)) return bytes;
  return Buffer.from(Buffer.from(bytes).toString("latin1").replace(/\r?\n/g, lineEnd), "latin1");
}

/** A file's bytes as they are, and as any git checkout may have them. */
export function withAnyLineEnds(bytes: Uint8Array): Uint8Array[] {
  return [bytes, withLineEnds(bytes, "\n"), withLineEnds(bytes, "\r\n")];
}
