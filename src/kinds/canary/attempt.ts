import type { Step } from "../../model/trial.ts";
import type { MakeAttempt } from "../exam/attempt.ts";
import { askForReport, isDue } from "./request.ts";

const MAX_PROMPTS = 30;

/** Sends prompts until a report is due. */
export const attemptReport: MakeAttempt = ({ rule }) => {
  const prompts = Array.from({ length: MAX_PROMPTS }, (_, index) => index + 1);
  const due = prompts.find((prompt) => isDue(rule, prompt));
  if (!due) return `its report is more than ${MAX_PROMPTS} prompts away`;
  const [request = ""] = askForReport("").split("\n");
  return {
    steps: prompts.slice(0, due).map((): Step => ({ prompt: "Go on." })),
    expect: [{ sent: request }],
  };
};
