/** The number of rules present at each point, or null where it is unknown. */
export interface Curve {
  name: string;
  counts: (number | null)[];
}

const PARTIAL_BLOCKS = "▂▃▄▅▆▇";

function toBlock(count: number | null, total: number): string {
  if (count === null) return "?";
  // The lowest and highest blocks mean only none and all, so one lost rule in a hundred still
  // shows.
  if (count === 0) return "▁";
  return count === total ? "█" : PARTIAL_BLOCKS.charAt((count / total) * PARTIAL_BLOCKS.length);
}

/** A curve as one line of blocks, for a terminal. */
export function sparkline({ counts }: Curve, total: number): string {
  const width = counts.length > 12 ? 1 : 2;
  return counts.map((count) => toBlock(count, total).repeat(width)).join("");
}
