/** The exit code of an interrupted run. */
export const INTERRUPTED = 130;

/**
 * Makes Ctrl-C abort the returned signal instead of ending the process, so a command can clean up.
 */
export function interruptSignal(): AbortSignal {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interrupt.abort());
  return interrupt.signal;
}
