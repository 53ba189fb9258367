/** A function that works out its answer for each text once. */
export function memoize<T>(work: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    if (!answers.has(text)) answers.set(text, work(text));
    return answers.get(text) as T;
  };
}
