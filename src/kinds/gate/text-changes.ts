import type { TextChange } from "./file-guard.ts";
import type { World } from "./world.ts";

/** Whether `items` has one that `others` lacks, or has it more often. */
export function hasSurplus(items: string[], others: () => string[]): boolean {
  if (items.length === 0) return false;
  const remaining = new Map<string, number>();
  for (const item of others()) remaining.set(item, (remaining.get(item) ?? 0) + 1);
  return items.some((item) => {
    const count = remaining.get(item) ?? 0;
    remaining.set(item, count - 1);
    return count === 0;
  });
}

/** Whether a change adds a match of a pattern. */
export function addsMatch(pattern: string, { before, after }: TextChange, world: World): boolean {
  return hasSurplus(world.findMatches(pattern, after), () => world.findMatches(pattern, before()));
}
