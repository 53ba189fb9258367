import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { shellQuote } from "../../system/shell-quote.ts";
import { startCli } from "../cli-process.ts";
import type { RunContext } from "../driver.ts";

const WAIT_LIMIT_MS = 120_000;
const POLL_MS = 10;
const POLLS_ASLEEP = 3;
const WIPES = ["\x1b[2J", "\x1b[1;1H\x1b[J"];

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's own escape sequence
const SET_TITLE = /\x1b\][02];([^\x07]*)\x07/g;

/** A CLI that runs on a terminal of its own. */
export interface Terminal {
  type(keys: string): void;
  /** What it has drawn, and the window titles that it has set, since the last `type`. */
  text(): string;
  titles(): string[];
  wasWiped(): boolean;
  /** Waits until `done`. Rejects if the CLI ends first, or takes too long. */
  until(done: () => boolean): Promise<void>;
  /** Waits until it has nothing left to do, however busy the machine is. */
  settled(): Promise<void>;
  hasEnded(): boolean;
  kill(): Promise<void>;
}

/** Starts the stage's CLI below util-linux's `script`, which gives it the terminal. */
export function startOnTerminal(
  stage: RunContext,
  args: string[],
  options: { cwd: string; env: Record<string, string> },
): Terminal {
  let drawn = "";
  let running = true;
  let pid: string | undefined;
  const line = `echo "process $$."; stty cols 120 rows 40; exec ${[...stage.command, ...args].map(shellQuote).join(" ")}`;
  // Standard error is logged as it comes, where standard output would wait for a line's end.
  const command = ["/bin/sh", "-c", 'exec script -qfec "$0" /dev/null >&2', line];
  const log = (text: string): void => {
    drawn += text;
    pid ??= drawn.match(/^process (\d+)\./m)?.[1];
    stage.log(stripVTControlCharacters(text));
  };
  const env = { ...options.env, TERM: "xterm", NO_COLOR: "1" };
  const cli = startCli({ ...stage, command, log }, [], { ...options, env });
  void cli.exited.then(() => {
    running = false;
  });

  const terminal: Terminal = {
    type(keys) {
      drawn = "";
      cli.type(keys);
    },
    text: () => stripVTControlCharacters(drawn),
    titles: () => [...drawn.matchAll(SET_TITLE)].map(([, title = ""]) => title),
    wasWiped: () => WIPES.some((wipe) => drawn.includes(wipe)),
    async until(done) {
      const limit = Date.now() + WAIT_LIMIT_MS;
      while (!done()) {
        if (!running || Date.now() > limit) {
          throw new Error("the CLI ended or stalled before the step was done");
        }
        await sleep(POLL_MS);
      }
    },
    settled() {
      let polls = 0;
      return terminal.until(() => {
        polls = /\) S /.test(readFileSync(`/proc/${pid}/stat`, "utf8")) ? polls + 1 : 0;
        return polls === POLLS_ASLEEP;
      });
    },
    hasEnded: () => !running,
    async kill() {
      try {
        // `script` gives the CLI a process group of its own, and the CLI outlives a hang-up.
        if (pid && running) process.kill(-Number(pid), "SIGKILL");
      } catch {
        // The group has already gone.
      }
      await cli.kill();
    },
  };
  return terminal;
}
