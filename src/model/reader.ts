/** One request to a model that has no history and no tools. */
export interface ReaderQuestion {
  system: string;
  prompt: string;
  /** Absent for the CLI's default. */
  model?: string;
  /** The time limit for the answer. */
  seconds: number;
}

/** Access to a second reader. Each platform starts one in its own way. */
export interface Reader {
  /** The policy that the reader is shown, absolute. */
  policyFile: string;
  /** The model's text. Rejects, saying why, on an error and at the deadline. */
  ask(question: ReaderQuestion): Promise<string>;
}
