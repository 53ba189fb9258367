import { type Command, CommanderError, InvalidArgumentError } from "commander";
import { FeedRefusal } from "../feed/refusal.ts";
import { errorMessage } from "../system/errors.ts";
import { EXIT } from "../system/exit-code.ts";
import { warn } from "../system/output.ts";

/** Parses a flag's value as a positive integer. */
export function parsePositiveInteger(text: string): number {
  if (/^[1-9]\d{0,11}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number above 0.");
}

/** Runs the publisher's or the server's command line, with the exit codes of the CLI. */
export async function runOperatorProgram(program: Command, args: string[]): Promise<void> {
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.badInput;
      return;
    }
    warn(`error: ${errorMessage(error)}`);
    process.exitCode = error instanceof FeedRefusal ? EXIT.finding : EXIT.badInput;
  }
}
