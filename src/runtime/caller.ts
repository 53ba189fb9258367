/**
 * The hook or shim that waits for an answer. It gives up on a resident judge that is slow or dies, and
 * then judges by itself, so the same call may be judged twice. These keep its effects to once.
 */
export interface Caller {
  /** When it began to wait, in milliseconds since 1970. It may be too early, and is never too late. */
  startedAt: number;
  /** Puts off a change of state until the caller has this answer. */
  onceAnswered(change: () => void): void;
  /**
   * Comes before work that is slow or cannot be put off. In a resident judge it never resolves, and the
   * call goes back to the caller.
   */
  requireOwnProcess(): Promise<void>;
}

/** The caller of a runtime that was started for this one call, after it had waited this long for another. */
export function ownCaller(waitedMilliseconds = 0): Caller {
  return {
    startedAt: Date.now() - process.uptime() * 1000 - waitedMilliseconds,
    onceAnswered: (change) => change(),
    requireOwnProcess: async () => {},
  };
}
