/** Counts a request, and returns the seconds to wait, or 0 if it is allowed. */
export type RateLimiter = (name: string, now: number) => number;

/** Allows each name `limit` requests per window. All counts reset together, which bounds memory. */
export function createRateLimiter(limit: number, windowMs: number): RateLimiter {
  const counts = new Map<string, number>();
  let windowEnd = 0;
  return (name, now) => {
    if (now >= windowEnd) {
      counts.clear();
      windowEnd = now + windowMs;
    }
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > limit ? Math.ceil((windowEnd - now) / 1000) : 0;
  };
}
