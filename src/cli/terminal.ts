import { createInterface } from "node:readline";

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** One reader for the whole run, so that answers typed ahead are not lost between questions. */
let lines: AsyncIterator<string> | undefined;

/** The person's answer, trimmed and in lower case. Undefined once the input has ended. */
export async function askQuestion(question: string): Promise<string | undefined> {
  lines ??= createInterface({ input: process.stdin, terminal: false })[Symbol.asyncIterator]();
  process.stderr.write(question);
  process.stdin.resume();
  const { value, done } = await lines.next();
  process.stdin.pause();
  return done ? undefined : value.trim().toLowerCase();
}

/** Asks until the answer starts one of the choices. An empty answer takes the first. */
export async function askChoice<Choice extends string>(
  question: string,
  choices: readonly Choice[],
): Promise<Choice | undefined> {
  for (;;) {
    const answer = await askQuestion(question);
    if (answer === undefined) return undefined;
    const choice = choices.find((each) => each.startsWith(answer));
    if (choice) return choice;
  }
}
