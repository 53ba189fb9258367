/**
 * Caches a function's result for each string argument. A resident judge sees new texts for as long as it
 * runs, so a full cache starts again.
 */
export function memoize<T>(compute: (text: string) => T, maxEntries = 20_000): (text: string) => T {
  const cache = new Map<string, T>();
  return (text) => {
    if (!cache.has(text)) {
      if (cache.size >= maxEntries) cache.clear();
      cache.set(text, compute(text));
    }
    return cache.get(text) as T;
  };
}
