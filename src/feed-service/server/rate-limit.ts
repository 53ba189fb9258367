/** Counts a request, and gives the seconds to wait: 0 when it may go ahead. */
export type RateLimit = (name: string, now: number) => number;

/** Allows each name `most` requests in a window. All counts end together, which bounds memory. */
export function rateLimit(most: number, windowMs: number): RateLimit {
  const counts = new Map<string, number>();
  let windowEnd = 0;
  return (name, now) => {
    if (now >= windowEnd) {
      counts.clear();
      windowEnd = now + windowMs;
    }
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > most ? Math.ceil((windowEnd - now) / 1000) : 0;
  };
}
