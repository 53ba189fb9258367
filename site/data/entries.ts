/** A gap or a doctor code, as search offers it. */
export interface Entry {
  id: string;
  /** Such as "Doctor code". */
  type: string;
  meaning: string;
  remedy: string;
  /** Its row in the manual. */
  path: string;
}

/** The anchor of a row of the gaps' page, from its first id and its first kind, if it names any. */
export function gapAnchor(check: string, kind?: string): string {
  return kind ? `gap-${check}-${kind}` : `gap-${check}`;
}

/** The entries that a search names, as it is typed or as the CLI prints it: `error invalid-json`, `(gap "script")`. */
export function findEntries(entries: Entry[], text: string): Entry[] {
  const words: string[] = text.toLowerCase().match(/[a-z0-9]+(?:-[a-z0-9]+)*/g) ?? [];
  const asked = words.join("-").replace(/^(gap|error|warning|note)-/, "");
  const named = entries.filter(({ id }) => id === asked);
  // An id with a hyphen is no ordinary word, so it also counts within a pasted line.
  return named.length > 0
    ? named
    : entries.filter(({ id }) => id.includes("-") && words.includes(id));
}
