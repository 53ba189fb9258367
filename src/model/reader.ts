/** One request to a model that has no history and no tools. */
export interface ReaderQuestion {
  system: string;
  prompt: string;
  /** Absent for the CLI's default. */
  model?: string;
  /** The time after which the reader is given up on. */
  seconds: number;
}

/** How a world reaches a second reader. Starting one is the platform's business. */
export interface Reader {
  /** The policy that the reader is shown, absolute. */
  policyFile: string;
  /** The model's text. Rejects, saying why, on an error and at the deadline. */
  ask(question: ReaderQuestion): Promise<string>;
}
