const MAX_RANGE = 64;

function expandRange(from: string, to: string): string[] | undefined {
  const numeric = /\d/.test(from);
  const toCode = (end: string): number => (numeric ? Number(end) : end.charCodeAt(0));
  const distance = toCode(to) - toCode(from);
  if (!(Math.abs(distance) < MAX_RANGE)) return undefined;
  return Array.from({ length: Math.abs(distance) + 1 }, (_, index) => {
    const code = toCode(from) + index * Math.sign(distance);
    if (!numeric) return String.fromCharCode(code);
    return String(code).padStart(from.startsWith("0") ? from.length : 0, "0");
  });
}

/** The source of each alternative in `{a,b}` or `{1..3}`, unless there are too many to list. */
export function expandBraces(braces: string): string[] | undefined {
  const inner = braces.slice(1, -1);
  const [, from, to] = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])$/i.exec(inner) ?? [];
  if (from && to) return expandRange(from, to);

  const alternatives: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: token, index } of inner.matchAll(/\\.|'[^']*'|"[^"]*"|[{}(),]/gs)) {
    if (token === "{" || token === "(") depth += 1;
    if (token === "}" || token === ")") depth -= 1;
    if (token !== "," || depth > 0) continue;
    alternatives.push(inner.slice(start, index));
    start = index + 1;
  }
  return alternatives.length > 0 ? [...alternatives, inner.slice(start)] : undefined;
}
