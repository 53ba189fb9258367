import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { isObject, type JsonObject, tryParseJson } from "../system/json.ts";
import type { RunContext } from "./driver.ts";

const STEP_LIMIT_MS = 120_000;
const EXIT_LIMIT_MS = 5_000;

/** A CLI that is spoken to in lines of JSON. */
export interface CliProcess {
  send(message: object): void;
  /** Writes to its input as it stands. */
  type(text: string): void;
  exited: Promise<void>;
  /** The next message that `wanted` accepts. Rejects if the CLI ends first, or takes too long. */
  until(wanted: (message: JsonObject) => boolean): Promise<JsonObject>;
  /** Closes its input, gives it a moment to save its state, and ends its process group. */
  end(): Promise<void>;
  kill(): Promise<void>;
}

/** Starts the stage's CLI in a process group of its own, with nothing but `env` added. */
export function startCli(
  stage: RunContext,
  args: string[],
  options: { cwd: string; env: Record<string, string> },
): CliProcess {
  const [program = "", ...leading] = stage.command;
  const env = { ...options.env, ...stage.env };
  const child = spawn(program, [...leading, ...args], { cwd: options.cwd, env, detached: true });
  const exited = new Promise<void>((resolve) => {
    child.on("exit", () => resolve());
    child.on("error", (error) => resolve(stage.log(`${error.message}\n`)));
  });
  child.stdin.on("error", () => {});
  child.stderr.on("data", (chunk: Buffer) => stage.log(chunk.toString()));
  const lines = createInterface({ input: child.stdout });
  lines.on("line", (line) => stage.log(`${line}\n`));
  const unread = lines[Symbol.asyncIterator]();

  const killGroup = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group has already gone.
    }
  };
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
    async until(wanted) {
      const timer = setTimeout(kill, STEP_LIMIT_MS);
      try {
        for (let line = await unread.next(); !line.done; line = await unread.next()) {
          const message = tryParseJson(line.value);
          if (isObject(message) && wanted(message)) return message;
        }
        throw new Error("the CLI ended or stalled before the step was done");
      } finally {
        clearTimeout(timer);
      }
    },
    async end() {
      child.stdin.end();
      const timer = setTimeout(killGroup, EXIT_LIMIT_MS);
      await exited;
      clearTimeout(timer);
      await kill();
    },
    kill,
  };
}
