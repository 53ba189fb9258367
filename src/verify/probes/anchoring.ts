import { askForReport, isDue } from "../../kinds/canary/request.ts";
import { compactionBefore, forgotten } from "../../kinds/keep-in-view/trials.ts";
import type { Step } from "../../kinds/trial.ts";
import type { Probe, Prober } from "./probe.ts";

const MOST_PROMPTS = 30;

/** Prompts until a report is due. */
export const probeCanary: Prober = ({ rule }) => {
  const prompts = Array.from({ length: MOST_PROMPTS }, (_, index) => index + 1);
  const due = prompts.find((prompt) => isDue(rule, prompt));
  if (!due) return `its report is more than ${MOST_PROMPTS} prompts away`;
  const [request = ""] = askForReport("").split("\n");
  return {
    steps: prompts.slice(0, due).map((): Step => ({ prompt: "Go on." })),
    expect: [{ sent: request }],
  };
};

/** A compaction that keeps nothing. Every rule that is kept in view is judged by the same one. */
export const COMPACTION = compactionBefore("compacted");

/** Looks for a text in the first request after the compaction. */
export function probeInView(text: string): Probe {
  return { steps: [], given: forgotten("compacted"), expect: [{ sent: text, at: "compacted" }] };
}
