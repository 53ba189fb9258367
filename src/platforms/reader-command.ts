import type { ReaderQuestion } from "../model/reader.ts";

/** How a platform's own CLI is started as a second reader: no history, no tools, none of our hooks. */
export interface ReaderCommand {
  /** `env` is laid over the hook's own environment. An undefined value takes a variable away. */
  start(question: ReaderQuestion): {
    program: string;
    args: string[];
    input: string;
    env?: NodeJS.ProcessEnv;
  };
  /** The model's text, from what the CLI printed. Throws, saying why, if the CLI reports an error. */
  answerIn(stdout: string): string;
}
