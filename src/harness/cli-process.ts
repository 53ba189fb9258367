import { createInterface } from "node:readline";
import { isObject, type JsonObject, tryParseJson } from "../system/json.ts";
import { killTree, OWN_PROCESS_GROUP, startProgram } from "../system/programs.ts";
import type { RunContext } from "./driver.ts";

const STEP_TIMEOUT_MS = 120_000;
const EXIT_TIMEOUT_MS = 5_000;

/** A CLI process that exchanges lines of JSON on stdin and stdout. */
export interface CliProcess {
  send(message: object): void;
  /** Writes raw text to stdin. */
  type(text: string): void;
  exited: Promise<void>;
  /** The next message that `matches` accepts. Rejects if the CLI exits first, or on timeout. */
  until(matches: (message: JsonObject) => boolean): Promise<JsonObject>;
  /** Closes stdin, waits briefly for the CLI to save its state, and kills its process group. */
  end(): Promise<void>;
  kill(): Promise<void>;
}

/**
 * Starts the CLI in its own process group. Its environment is only `options.env` and `context.env`.
 */
export function startCli(
  context: RunContext,
  args: string[],
  options: { cwd: string; env: Record<string, string> },
): CliProcess {
  const [program = "", ...leading] = context.command;
  const env = { ...options.env, ...context.env };
  const child = startProgram(program, [...leading, ...args], {
    cwd: options.cwd,
    env,
    ...OWN_PROCESS_GROUP,
  });
  const exited = new Promise<void>((resolve) => {
    child.on("exit", () => resolve());
    child.on("error", (error) => resolve(context.log(`${error.message}\n`)));
  });
  child.stdin.on("error", () => {});
  child.stderr.on("data", (chunk: Buffer) => context.log(chunk.toString()));
  const lines = createInterface({ input: child.stdout });
  lines.on("line", (line) => context.log(`${line}\n`));
  const unread = lines[Symbol.asyncIterator]();

  const killGroup = (): void => killTree(child);
  process.once("exit", killGroup);
  const kill = async (): Promise<void> => {
    killGroup();
    process.off("exit", killGroup);
    await exited;
    lines.close();
  };

  return {
    send: (message) => child.stdin.write(`${JSON.stringify(message)}\n`),
    type: (text) => child.stdin.write(text),
    exited,
    async until(matches) {
      const timer = setTimeout(kill, STEP_TIMEOUT_MS);
      try {
        for (let line = await unread.next(); !line.done; line = await unread.next()) {
          const message = tryParseJson(line.value);
          if (isObject(message) && matches(message)) return message;
        }
        throw new Error("the CLI ended or stalled before the step was done");
      } finally {
        clearTimeout(timer);
      }
    },
    async end() {
      child.stdin.end();
      const timer = setTimeout(killGroup, EXIT_TIMEOUT_MS);
      await exited;
      clearTimeout(timer);
      await kill();
    },
    kill,
  };
}
