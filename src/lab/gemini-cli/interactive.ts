import type { Session } from "../driver.ts";
import type { Terminal } from "./terminal.ts";

const [ENTER, END_OF_LINE, ESCAPE] = ["\r", "\x05", "\x1b"];
const INPUT_BOX = /Type your message/;

const squeezed = (text: string): string => text.replace(/\s/g, "");

async function submit(terminal: Terminal, text: string): Promise<void> {
  // These two are shortcuts for as long as the box is drawn empty.
  for (const piece of text.split(/(?=[?!])/)) {
    // An Enter that comes straight after a letter is taken for a part of a paste.
    terminal.type(`${piece}${END_OF_LINE}`);
    await terminal.until(() => squeezed(terminal.text()).includes(squeezed(piece)));
  }
  terminal.type(ENTER);
}

/** The box is drawn before the history is back, and a prompt sent then would start from nothing. */
function hasResumed(terminal: Terminal): boolean {
  const frames = terminal.text().split(INPUT_BOX).slice(0, -1);
  const showsHistory = frames.some((frame) => frame.includes("✦ "));
  return showsHistory && !frames.at(-1)?.includes("Resuming session");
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
      await terminal.until(() => terminal.titles().some((each) => !each.includes("Ready")));
      for (;;) {
        await terminal.until(() => /Ready|Action Required/.test(title()));
        if (title().includes("Ready")) return;
        await shown(/Allow once/);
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
