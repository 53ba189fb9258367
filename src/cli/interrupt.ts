/** The exit code of a run that a person cut short. */
export const INTERRUPTED = 130;

/** From now on Ctrl-C aborts this signal instead of ending the process, so a command can tidy up. */
export function interruptSignal(): AbortSignal {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interrupt.abort());
  return interrupt.signal;
}
