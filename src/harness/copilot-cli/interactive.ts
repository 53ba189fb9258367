import { existsSync } from "node:fs";
import { copilotCliTranscript } from "../../platforms/copilot-cli/transcript.ts";
import { readRecords } from "../../transcript/read.ts";
import type { PromptStep } from "../driver.ts";
import type { Terminal } from "../terminal.ts";

const [ENTER, ESCAPE] = ["\r", "\x1b"];
const QUESTION = /Current selection: 1\. Yes/;

function countAnswers(file: string): number {
  if (!existsSync(file)) return 0;
  const records = [...readRecords({ file, format: copilotCliTranscript })];
  return records.filter(({ type }) => type === "answer").length;
}

/** The footer says "Working" during a turn, and shows its hints again afterwards. */
const isIdle = (screen: string): boolean =>
  screen.lastIndexOf("? help") > screen.lastIndexOf("Working");

/** Plays one turn in the terminal UI, where the person answers each question in the same way. */
export async function playTurnOnTerminal(
  start: () => Terminal,
  transcript: string,
  person: PromptStep["person"],
): Promise<void> {
  const answersBefore = countAnswers(transcript);
  const terminal = start();
  const isAsking = (): boolean => QUESTION.test(terminal.text());
  const hasAnswered = (): boolean =>
    isIdle(terminal.text()) && countAnswers(transcript) > answersBefore;
  try {
    for (;;) {
      await terminal.until(() => isAsking() || hasAnswered());
      if (!isAsking()) return;
      await terminal.untilIdle();
      terminal.type(person === "allows" ? ENTER : ESCAPE);
    }
  } finally {
    await terminal.kill();
  }
}
