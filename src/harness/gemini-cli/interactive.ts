import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "../driver.ts";
import type { Terminal } from "./terminal.ts";

const [ENTER, ESCAPE] = ["\r", "\x1b"];
const PASTE_WINDOW_MS = 60;
const ENTER_PATIENCE_MS = 3000;
const MOST_ENTERS = 5;
const INPUT_BOX = /Type your message/;

const ANSWER_MARK = "✦ ";

const squeezed = (text: string): string => text.replace(/\s/g, "");

async function submit(terminal: Terminal, text: string): Promise<void> {
  await terminal.settled();
  // Pasted, since some letters are shortcuts.
  terminal.type(`\x1b[200~${text}\x1b[201~`);
  // A long text is folded away in the box.
  const signs = [squeezed(text).slice(0, 40), "[PastedText"];
  await terminal.until(() => signs.some((sign) => squeezed(terminal.text()).includes(sign)));
  // An Enter is lost, or taken for a part of the paste, until the CLI has caught up with the text.
  await sleep(PASTE_WINDOW_MS);
  // Even so it can be, and then the text stays in the box.
  const wasTaken = (): boolean =>
    terminal.hasEnded() || terminal.titles().length > 0 || INPUT_BOX.test(terminal.text());
  for (let tries = 0; tries < MOST_ENTERS; tries++) {
    await terminal.settled();
    if (tries > 0 && wasTaken()) return;
    terminal.type(ENTER);
    const limit = Date.now() + ENTER_PATIENCE_MS;
    await terminal.until(() => wasTaken() || Date.now() > limit);
    if (wasTaken()) return;
  }
}

/** The box is drawn before the history is back, and a prompt sent then would start from nothing. */
function hasResumed(terminal: Terminal): boolean {
  const text = terminal.text();
  const marks = [text.indexOf(ANSWER_MARK), text.lastIndexOf("Resuming session")];
  return text.includes(ANSWER_MARK) && INPUT_BOX.test(text.slice(Math.max(...marks)));
}

/** Drives the terminal UI, whose window title says whether it is at work or has a question. */
export function interactiveSession(start: (...args: string[]) => Terminal): Session {
  let terminal = start();
  const shown = (pattern: RegExp): Promise<void> =>
    terminal.until(() => pattern.test(terminal.text()));
  const title = (): string => terminal.titles().at(-1) ?? "";
  // Not awaited here: a CLI that fails to start must still be closed.
  const started = shown(INPUT_BOX);

  return {
    async prompt(text, person) {
      await started;
      await submit(terminal, text);
      const isAtWork = (): boolean => terminal.titles().some((each) => !each.includes("Ready"));
      await terminal.until(() => isAtWork() || terminal.text().includes(ANSWER_MARK));
      // A quick turn can be over before the title has changed.
      if (!isAtWork()) await terminal.settled();
      if (!isAtWork()) return;
      for (;;) {
        await terminal.until(() => /Ready|Action Required/.test(title()));
        if (title().includes("Ready")) return;
        await shown(/Allow once/);
        await terminal.settled();
        terminal.type(person === "declines" ? ESCAPE : ENTER);
      }
    },
    async change(change) {
      await started;
      if (change === "compact") {
        await submit(terminal, "/compress");
        await shown(/compressed from/);
      } else if (change === "clear") {
        await submit(terminal, "/clear");
        await terminal.until(terminal.wasWiped);
      } else {
        await submit(terminal, "/quit");
        await terminal.until(terminal.hasEnded);
        await terminal.kill();
        terminal = change === "resume" ? start("--resume", "latest") : start();
        await (change === "resume" ? terminal.until(() => hasResumed(terminal)) : shown(INPUT_BOX));
      }
      return true;
    },
    close: () => terminal.kill(),
  };
}
