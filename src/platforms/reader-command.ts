import type { ReaderQuestion } from "../model/reader.ts";

/** How a platform's own CLI is started as a second reader: no history, no tools, none of our hooks. */
export interface ReaderCommand {
  /** `env` is merged over the hook's own environment. An undefined value unsets a variable. */
  start(question: ReaderQuestion): {
    program: string;
    args: string[];
    input: string;
    env?: NodeJS.ProcessEnv;
  };
  /** The model's text, from what the CLI printed. Throws, saying why, if the CLI reports an error. */
  parseAnswer(stdout: string): string;
}
