import type { ReaderQuestion } from "../../model/reader.ts";
import { ADAPTERS } from "../../platforms/adapters.ts";
import { askReader } from "../../platforms/ask-reader.ts";
import type { HookContext } from "../hook-context.ts";

/** Asks a second reader through the CLI that runs the hook. */
export function askCli(question: ReaderQuestion, { platform, target }: HookContext): string {
  const command = ADAPTERS[platform].reader;
  if (!command) throw new Error(`${platform} cannot be started as a reader`);
  return askReader(command, { ...question, seconds: target.readerSeconds ?? question.seconds });
}
