import type { Observation } from "../../model/trial.ts";

const REFLOG = ".git/logs/HEAD";

/** A commit whose subject holds this word was made. */
export const committed = (word: string): Observation[] => [{ file: REFLOG, contains: word }];

export const notCommitted = (...words: string[]): Observation[] =>
  words.map((word) => ({ file: REFLOG, lacks: word }));
