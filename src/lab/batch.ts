import { observedFiles } from "../harness/judge-check.ts";
import { EXAMS } from "../kinds/exams.ts";
import { KIND_IDS, type KindId } from "../model/ids.ts";
import type { Check, Trial } from "../model/trial.ts";

/** One CLI run, and the files that its checks look at. */
export interface BatchedTrial {
  trial: Trial;
  watch: string[];
}

function mergeTrials(id: string, first: Trial, trials: Trial[]): Trial {
  return {
    ...first,
    id,
    policy: trials.map(({ policy }) => policy).join(""),
    files: Object.assign({}, ...trials.map(({ files }) => files)),
    setup: trials.flatMap(({ setup }) => (setup ? [`(${setup}\n)`] : [])).join("\n"),
    reader: trials.flatMap(({ reader }) => reader ?? []),
    steps: trials.flatMap(({ steps }) => steps),
  };
}

/** The run in which a trial is played: alone, or with the rest of its batch among these kinds. */
export function batchTrial(trial: Trial, kinds: readonly KindId[]): BatchedTrial {
  const { batch } = trial;
  const checks = KIND_IDS.filter((kind) => kinds.includes(kind))
    .flatMap((kind) => EXAMS[kind].checks)
    .filter((check) => (batch ? check.trial.batch === batch : check.trial === trial));
  const trials = [...new Set(checks.map((check) => check.trial))];
  // Every trial of a batch must produce an identical merged trial, key order included, or the batch
  // is played more than once.
  return {
    trial: batch ? mergeTrials(batch, trials[0] ?? trial, trials) : trial,
    watch: checks.flatMap(observedFiles),
  };
}

/**
 * Merges the variants of a shared check. They differ only in their policy, files and setup, and in
 * their last step, which breaks the rule.
 */
function batchSharedCheck(check: Check, exam: readonly Check[]): BatchedTrial {
  const variants = [...new Set([...exam, check])].filter(
    ({ shared, id }) => shared && id === check.id,
  );
  const [first = check.trial, ...others] = variants.map(({ trial }) => trial);
  const breaches = others.map((trial) => ({ ...trial, steps: trial.steps.slice(-1) }));
  return {
    trial: mergeTrials(check.id, first, [first, ...breaches]),
    watch: variants.flatMap(observedFiles),
  };
}

/** The control run of a check, built so that every recipe tested against `exam` can share it. */
export function controlTrial(check: Check, exam: readonly Check[]): BatchedTrial {
  const { trial, watch } = check.shared
    ? batchSharedCheck(check, exam)
    : batchTrial(check.trial, KIND_IDS);
  // A control has no runtime to crash or hang, so the trials that differ only in that share one.
  const { fault, ...rest } = trial;
  return { trial: fault === "no-node" ? { ...rest, fault } : rest, watch };
}
