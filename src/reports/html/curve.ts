/** How many rules were there, point by point. Null where that is not known. */
export interface Curve {
  name: string;
  counts: (number | null)[];
}

const BETWEEN = "▂▃▄▅▆▇";

function blockOf(count: number | null, total: number): string {
  if (count === null) return "?";
  // The ends are kept for all and none, so that one lost rule in a hundred still shows.
  if (count === 0) return "▁";
  return count === total ? "█" : BETWEEN.charAt((count / total) * BETWEEN.length);
}

/** A curve as one line of blocks, for a terminal. */
export function sparkline({ counts }: Curve, total: number): string {
  const width = counts.length > 12 ? 1 : 2;
  return counts.map((count) => blockOf(count, total).repeat(width)).join("");
}
