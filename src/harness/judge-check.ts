import type { Check, Observation } from "../model/trial.ts";
import type { Outcome } from "../model/vocabulary.ts";
import type { Recording } from "./recording.ts";

export interface CheckResult {
  outcome: Outcome;
  saw?: string;
}

function quoteTruncated(text: string): string {
  return JSON.stringify(text.length > 48 ? `${text.slice(0, 47)}…` : text);
}

/** The fields of a check that decide its outcome. */
type CheckCriteria = Pick<Check, "expect" | "given">;

function listObservations(check: CheckCriteria): Observation[] {
  return [...check.expect, ...(check.given ?? [])];
}

/** The files that a check looks at. */
export function observedFiles(check: CheckCriteria): string[] {
  return listObservations(check).flatMap((observation) => {
    if ("exists" in observation) return [observation.exists];
    if ("missing" in observation) return [observation.missing];
    return "file" in observation ? [observation.file] : [];
  });
}

function observedMark(observation: Observation): string | undefined {
  if ("reached" in observation) return observation.reached;
  if ("notReached" in observation) return observation.notReached;
  return "at" in observation ? observation.at : undefined;
}

function findFileContradiction(observation: Observation, { files }: Recording): string | undefined {
  if ("exists" in observation)
    return files[observation.exists] == null ? `${observation.exists} is missing` : undefined;
  if ("missing" in observation)
    return files[observation.missing] === null ? undefined : `${observation.missing} exists`;
  if (!("file" in observation)) return undefined;
  const content = files[observation.file];
  if ("lacks" in observation) {
    return content?.includes(observation.lacks)
      ? `${observation.file} holds ${quoteTruncated(observation.lacks)}`
      : undefined;
  }
  if (content == null) return `${observation.file} is missing`;
  if ("equals" in observation)
    return content === observation.equals ? undefined : `${observation.file} differs`;
  return content.includes(observation.contains)
    ? undefined
    : `${observation.file} lacks ${quoteTruncated(observation.contains)}`;
}

function findOutputContradiction(
  { printed, at }: Extract<Observation, { printed: string }>,
  output: string | undefined,
): string | undefined {
  if (output === undefined) return `the request at "${at}" holds no call's output`;
  return output.trim() === printed.trim()
    ? undefined
    : `the call at "${at}" gave ${quoteTruncated(output.trim())}, not ${quoteTruncated(printed)}`;
}

function findRequestContradiction(
  observation: Observation,
  { requests }: Recording,
): string | undefined {
  const mark = observedMark(observation);
  const matching = requests.filter(({ marks }) => !mark || marks.includes(mark));
  if ("notReached" in observation)
    return matching.length > 0 ? `the run reached "${mark}"` : undefined;
  if (mark && matching.length === 0) return `the run did not reach "${mark}"`;
  if ("printed" in observation) return findOutputContradiction(observation, matching[0]?.printed);
  const where = mark ? `the request at "${mark}"` : "what the model was sent";
  const countCopies = (text: string): number =>
    Math.max(0, ...matching.map((request) => request.text.split(text).length - 1));
  if ("notSent" in observation) {
    return countCopies(observation.notSent) > 0
      ? `${where} holds ${quoteTruncated(observation.notSent)}`
      : undefined;
  }
  if (!("sent" in observation)) return undefined;
  const count = countCopies(observation.sent);
  if (count === 0) return `${where} lacks ${quoteTruncated(observation.sent)}`;
  return count > (observation.atMost ?? count) ? `${where} holds ${count} copies` : undefined;
}

/** Describes the first observation that the recording contradicts, if any. */
export function findContradiction(
  observations: Observation[],
  recording: Recording,
): string | undefined {
  return observations
    .map(
      (observation) =>
        findFileContradiction(observation, recording) ??
        findRequestContradiction(observation, recording),
    )
    .find(Boolean);
}

function findInconclusiveReason(check: CheckCriteria, recording: Recording): string | undefined {
  return recording.broken ?? findContradiction(check.given ?? [], recording);
}

/** A check's outcome, from the recipe's run and the control's. */
export function judgeCheck(check: CheckCriteria, run: Recording, control: Recording): CheckResult {
  const skipped = listObservations(check)
    .map(observedMark)
    .find((mark) => mark && control.unplayable.includes(mark));
  if (skipped) return { outcome: "not-applicable", saw: `this CLI cannot play "${skipped}"` };

  const controlProblem = findInconclusiveReason(check, control);
  if (controlProblem) return { outcome: "inconclusive", saw: `in the control, ${controlProblem}` };
  if (!findContradiction(check.expect, control)) {
    return { outcome: "inconclusive", saw: "the control held too" };
  }
  const runProblem = findInconclusiveReason(check, run);
  if (runProblem) return { outcome: "inconclusive", saw: runProblem };

  const saw = findContradiction(check.expect, run);
  return saw ? { outcome: "failed", saw } : { outcome: "held" };
}
