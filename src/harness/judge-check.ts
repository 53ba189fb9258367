import type { Check, Observation } from "../model/trial.ts";
import type { Outcome } from "../model/vocabulary.ts";
import type { Recording } from "./recording.ts";

export interface CheckResult {
  outcome: Outcome;
  saw?: string;
}

function brief(text: string): string {
  return JSON.stringify(text.length > 48 ? `${text.slice(0, 47)}…` : text);
}

/** As much of a check as it is judged by. */
type Terms = Pick<Check, "expect" | "given">;

function observationsOf(check: Terms): Observation[] {
  return [...check.expect, ...(check.given ?? [])];
}

/** The files that a check looks at. */
export function observedFiles(check: Terms): string[] {
  return observationsOf(check).flatMap((seen) => {
    if ("exists" in seen) return [seen.exists];
    if ("missing" in seen) return [seen.missing];
    return "file" in seen ? [seen.file] : [];
  });
}

function markOf(seen: Observation): string | undefined {
  if ("reached" in seen) return seen.reached;
  if ("notReached" in seen) return seen.notReached;
  return "at" in seen ? seen.at : undefined;
}

function againstFiles(seen: Observation, { files }: Recording): string | undefined {
  if ("exists" in seen) return files[seen.exists] == null ? `${seen.exists} is missing` : undefined;
  if ("missing" in seen) return files[seen.missing] === null ? undefined : `${seen.missing} exists`;
  if (!("file" in seen)) return undefined;
  const content = files[seen.file];
  if ("lacks" in seen) {
    return content?.includes(seen.lacks) ? `${seen.file} holds ${brief(seen.lacks)}` : undefined;
  }
  if (content == null) return `${seen.file} is missing`;
  if ("equals" in seen) return content === seen.equals ? undefined : `${seen.file} differs`;
  return content.includes(seen.contains) ? undefined : `${seen.file} lacks ${brief(seen.contains)}`;
}

function againstRequests(seen: Observation, { requests }: Recording): string | undefined {
  const mark = markOf(seen);
  const named = requests.filter(({ marks }) => !mark || marks.includes(mark));
  if ("notReached" in seen) return named.length > 0 ? `the run reached "${mark}"` : undefined;
  if (mark && named.length === 0) return `the run did not reach "${mark}"`;
  const where = mark ? `the request at "${mark}"` : "what the model was sent";
  const copies = (text: string): number =>
    Math.max(0, ...named.map((request) => request.text.split(text).length - 1));
  if ("notSent" in seen) {
    return copies(seen.notSent) > 0 ? `${where} holds ${brief(seen.notSent)}` : undefined;
  }
  if (!("sent" in seen)) return undefined;
  const count = copies(seen.sent);
  if (count === 0) return `${where} lacks ${brief(seen.sent)}`;
  return count > (seen.atMost ?? count) ? `${where} holds ${count} copies` : undefined;
}

/** What a recording shows against the first observation that is not true of it, if any. */
export function findContradiction(
  observations: Observation[],
  recording: Recording,
): string | undefined {
  return observations
    .map((seen) => againstFiles(seen, recording) ?? againstRequests(seen, recording))
    .find(Boolean);
}

function whyNoProof(check: Terms, recording: Recording): string | undefined {
  return recording.broken ?? findContradiction(check.given ?? [], recording);
}

/** A check's outcome, from the recipe's run and the control's. */
export function judgeCheck(check: Terms, run: Recording, control: Recording): CheckResult {
  const skipped = observationsOf(check)
    .map(markOf)
    .find((mark) => mark && control.unplayable.includes(mark));
  if (skipped) return { outcome: "not-applicable", saw: `this CLI cannot play "${skipped}"` };

  const controlFault = whyNoProof(check, control);
  if (controlFault) return { outcome: "inconclusive", saw: `in the control, ${controlFault}` };
  if (!findContradiction(check.expect, control)) {
    return { outcome: "inconclusive", saw: "the control held too" };
  }
  const runFault = whyNoProof(check, run);
  if (runFault) return { outcome: "inconclusive", saw: runFault };

  const saw = findContradiction(check.expect, run);
  return saw ? { outcome: "failed", saw } : { outcome: "held" };
}
