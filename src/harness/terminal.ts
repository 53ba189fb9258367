import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { shellQuote } from "../system/shell-quote.ts";
import { startCli } from "./cli-process.ts";
import type { RunContext } from "./driver.ts";

const WAIT_TIMEOUT_MS = 120_000;
const POLL_MS = 10;
const IDLE_POLLS = 3;
const CLEAR_SEQUENCES = ["\x1b[2J", "\x1b[1;1H\x1b[J"];

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's own escape sequence
const SET_TITLE = /\x1b\][02];([^\x07]*)\x07/g;

/** A CLI that runs on a terminal of its own. */
export interface Terminal {
  type(keys: string): void;
  /** The text and the window titles that the CLI has output since the last `type`. */
  text(): string;
  titles(): string[];
  wasCleared(): boolean;
  /** Waits until `done`. Rejects if the CLI ends first, or takes too long. */
  until(done: () => boolean): Promise<void>;
  /** Waits until the process is asleep, which unlike a fixed delay also works on a busy machine. */
  untilIdle(): Promise<void>;
  hasEnded(): boolean;
  kill(): Promise<void>;
}

/** Starts the CLI under util-linux's `script`, which provides a pseudo-terminal. */
export function startOnTerminal(
  context: RunContext,
  args: string[],
  options: { cwd: string; env: Record<string, string> },
): Terminal {
  let output = "";
  let running = true;
  let pid: string | undefined;
  const line = `echo "process $$."; stty cols 120 rows 40; exec ${[...context.command, ...args].map(shellQuote).join(" ")}`;
  // Redirected to stderr, which is logged at once. Stdout is only logged line by line.
  const command = ["/bin/sh", "-c", 'exec script -qfec "$0" /dev/null >&2', line];
  const log = (text: string): void => {
    output += text;
    pid ??= output.match(/^process (\d+)\./m)?.[1];
    context.log(stripVTControlCharacters(text));
  };
  const env = { ...options.env, TERM: "xterm", NO_COLOR: "1" };
  const cli = startCli({ ...context, command, log }, [], { ...options, env });
  void cli.exited.then(() => {
    running = false;
  });

  const terminal: Terminal = {
    type(keys) {
      output = "";
      cli.type(keys);
    },
    text: () => stripVTControlCharacters(output),
    titles: () => [...output.matchAll(SET_TITLE)].map(([, title = ""]) => title),
    wasCleared: () => CLEAR_SEQUENCES.some((sequence) => output.includes(sequence)),
    async until(done) {
      const deadline = Date.now() + WAIT_TIMEOUT_MS;
      while (!done()) {
        if (!running || Date.now() > deadline) {
          throw new Error("the CLI ended or stalled before the step was done");
        }
        await sleep(POLL_MS);
      }
    },
    untilIdle() {
      let polls = 0;
      return terminal.until(() => {
        polls = /\) S /.test(readFileSync(`/proc/${pid}/stat`, "utf8")) ? polls + 1 : 0;
        return polls === IDLE_POLLS;
      });
    },
    hasEnded: () => !running,
    async kill() {
      try {
        // `script` gives the CLI a process group of its own, and the CLI outlives a hang-up.
        if (pid && running) process.kill(-Number(pid), "SIGKILL");
      } catch {
        // The process group has already exited.
      }
      await cli.kill();
    },
  };
  return terminal;
}
