/** Neighbours that are alike. */
export interface Run<Item> {
  first: Item;
  last: Item;
  items: Item[];
  /** The position of its first item. */
  start: number;
}

/** Folds neighbours with the same key into one run. */
export function groupIntoRuns<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => unknown,
): Run<Item>[] {
  const runs: Run<Item>[] = [];
  let key: string | undefined;
  for (const [start, item] of items.entries()) {
    const run = runs.at(-1);
    const own = JSON.stringify([keyOf(item)]);
    if (run && own === key) {
      run.items.push(item);
      run.last = item;
    } else runs.push({ first: item, last: item, items: [item], start });
    key = own;
  }
  return runs;
}

/** "2.0.1 – 2.0.9", or the one version. */
export function spanText(from: string, to: string): string {
  return from === to ? from : `${from} – ${to}`;
}

/** "1 gap", "1,200 results". */
export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
