/** "2.0.1 – 2.0.9", or the one version. */
export function spanText(from: string, to: string): string {
  return from === to ? from : `${from} – ${to}`;
}

/** "1 gap", "1,200 results". */
export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
