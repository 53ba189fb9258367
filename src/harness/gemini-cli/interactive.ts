import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "../driver.ts";
import type { Terminal } from "../terminal.ts";

const [ENTER, ESCAPE] = ["\r", "\x1b"];
const PASTE_WINDOW_MS = 60;
const ENTER_TIMEOUT_MS = 3000;
const MAX_ENTER_PRESSES = 5;
const INPUT_BOX = /Type your message/;

const ANSWER_MARK = "✦ ";

const removeWhitespace = (text: string): string => text.replace(/\s/g, "");

async function submit(terminal: Terminal, text: string): Promise<void> {
  await terminal.untilIdle();
  // Pasted, since some letters are shortcuts.
  terminal.type(`\x1b[200~${text}\x1b[201~`);
  // The input box shows a placeholder in place of a long text.
  const echoes = [removeWhitespace(text).slice(0, 40), "[PastedText"];
  await terminal.until(() =>
    echoes.some((echo) => removeWhitespace(terminal.text()).includes(echo)),
  );
  // Until the CLI has processed the text, it drops Enter or treats it as part of the paste.
  await sleep(PASTE_WINDOW_MS);
  // Enter can still be dropped after the wait. The text then stays in the box, so press it again.
  const wasSubmitted = (): boolean =>
    terminal.hasEnded() || terminal.titles().length > 0 || INPUT_BOX.test(terminal.text());
  for (let tries = 0; tries < MAX_ENTER_PRESSES; tries++) {
    await terminal.untilIdle();
    if (tries > 0 && wasSubmitted()) return;
    terminal.type(ENTER);
    const deadline = Date.now() + ENTER_TIMEOUT_MS;
    await terminal.until(() => wasSubmitted() || Date.now() > deadline);
    if (wasSubmitted()) return;
  }
}

/**
 * The input box appears before the history is restored, and a prompt sent then would have no
 * history.
 */
function hasResumed(terminal: Terminal): boolean {
  const text = terminal.text();
  const marks = [text.indexOf(ANSWER_MARK), text.lastIndexOf("Resuming session")];
  return text.includes(ANSWER_MARK) && INPUT_BOX.test(text.slice(Math.max(...marks)));
}

/**
 * Drives the terminal UI. The window title shows whether the CLI is busy or waiting for approval.
 */
export function interactiveSession(start: (...args: string[]) => Terminal): Session {
  let terminal = start();
  const untilShown = (pattern: RegExp): Promise<void> =>
    terminal.until(() => pattern.test(terminal.text()));
  const title = (): string => terminal.titles().at(-1) ?? "";
  // Not awaited here: a CLI that fails to start must still be closed.
  const started = untilShown(INPUT_BOX);

  return {
    async prompt(text, person) {
      await started;
      await submit(terminal, text);
      const isBusy = (): boolean => terminal.titles().some((each) => !each.includes("Ready"));
      await terminal.until(() => isBusy() || terminal.text().includes(ANSWER_MARK));
      // A quick turn can be over before the title has changed.
      if (!isBusy()) await terminal.untilIdle();
      if (!isBusy()) return;
      for (;;) {
        await terminal.until(() => /Ready|Action Required/.test(title()));
        if (title().includes("Ready")) return;
        await untilShown(/Allow once/);
        await terminal.untilIdle();
        terminal.type(person === "declines" ? ESCAPE : ENTER);
      }
    },
    async change(change) {
      await started;
      if (change === "compact") {
        await submit(terminal, "/compress");
        await untilShown(/compressed from/);
      } else if (change === "clear") {
        await submit(terminal, "/clear");
        await terminal.until(terminal.wasCleared);
      } else {
        await submit(terminal, "/quit");
        await terminal.until(terminal.hasEnded);
        await terminal.kill();
        terminal = change === "resume" ? start("--resume", "latest") : start();
        await (change === "resume"
          ? terminal.until(() => hasResumed(terminal))
          : untilShown(INPUT_BOX));
      }
      return true;
    },
    close: () => terminal.kill(),
  };
}
