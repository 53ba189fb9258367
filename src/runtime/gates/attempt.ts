/** The result of some I/O, or nothing if it fails. A missing or locked file must not break a gate. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
