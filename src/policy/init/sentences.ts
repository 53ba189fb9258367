const CODE_SPAN = /`[^`]*`/g;

/** Text without emphasis, link targets and pictographs. Code spans stay as they are. */
export function withoutMarkup(text: string): string {
  return text
    .replace(/\[((?:`[^`]*`|[^[\]`])+)\]\([^()\s]*\)/g, "$1")
    .replace(/(`[^`]*`)|\*+|(?<!\w)_+|_+(?!\w)|\p{Extended_Pictographic}|\uFE0F/gu, "$1")
    .replace(/\[![A-Z]+\]/g, "")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim();
}

/** Text whose code spans cannot be taken for words or punctuation. Each character keeps its place. */
export function withCodeMasked(text: string): string {
  return text.replace(CODE_SPAN, (code) => "`".repeat(code.length));
}

export function listCodeSpans(text: string): string[] {
  return text.match(CODE_SPAN)?.map((span) => span.slice(1, -1).trim()) ?? [];
}

/** Cuts text in front of each match outside code spans, so that the pieces join to the whole. */
export function cutAt(text: string, pattern: RegExp): string[] {
  const starts = [0, ...[...withCodeMasked(text).matchAll(pattern)].map(({ index }) => index)];
  return starts.map((start, index) => text.slice(start, starts[index + 1])).filter(Boolean);
}

export function splitSentences(text: string): string[] {
  return cutAt(text, /(?<=[.!?][*_]*)(?<!\b(?:e\.g|i\.e|etc|vs)\.) +(?=[A-Z*_`])/g).map((each) =>
    each.trim(),
  );
}
