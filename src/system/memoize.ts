/** A resident judge sees new texts for as long as it runs, so a full cache starts again. */
const MAX_ENTRIES = 20_000;

/** Caches a function's result for each string argument. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  const cache = new Map<string, T>();
  return (text) => {
    if (!cache.has(text)) {
      if (cache.size >= MAX_ENTRIES) cache.clear();
      cache.set(text, compute(text));
    }
    return cache.get(text) as T;
  };
}
