/** Consecutive items with the same key. */
export interface Run<Item> {
  first: Item;
  last: Item;
  items: Item[];
  /** The position of its first item. */
  start: number;
}

/** Groups consecutive items with the same key. */
export function groupIntoRuns<Item>(
  items: readonly Item[],
  getKey: (item: Item) => unknown,
): Run<Item>[] {
  const runs: Run<Item>[] = [];
  let key: string | undefined;
  for (const [start, item] of items.entries()) {
    const run = runs.at(-1);
    const itemKey = JSON.stringify([getKey(item)]);
    if (run && itemKey === key) {
      run.items.push(item);
      run.last = item;
    } else runs.push({ first: item, last: item, items: [item], start });
    key = itemKey;
  }
  return runs;
}
