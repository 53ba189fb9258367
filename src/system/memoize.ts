/** Caches a function's result for each string argument. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  const cache = new Map<string, T>();
  return (text) => {
    if (!cache.has(text)) cache.set(text, compute(text));
    return cache.get(text) as T;
  };
}
