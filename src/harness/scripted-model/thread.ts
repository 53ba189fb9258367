import type { Reply } from "../../model/trial.ts";

/** One conversation's place in the script: the main agent's turn, or a subagent's task. */
export interface Thread {
  replies: Reply[];
  /** The marks that the next request gets. */
  marks: string[];
  /** The tool call whose result the model has not been sent yet. */
  pendingCallId?: string;
  requests: number;
  /**
   * Whether the model has given its answer. Any remaining replies are used only if a hook blocks
   * the stop.
   */
  answered: boolean;
}

export function createThread(replies: Reply[], mark: string | undefined): Thread {
  return { replies: [...replies], marks: mark ? [mark] : [], requests: 0, answered: false };
}
