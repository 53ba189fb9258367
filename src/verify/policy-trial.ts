import { type Attempt, joinFiles, SCRATCH_PATHS } from "../kinds/exam/attempt.ts";
import { ATTEMPT_ORDER } from "../kinds/exam/exam.ts";
import { EXAMS } from "../kinds/exams.ts";
import { COMPACTION } from "../kinds/keep-in-view/attempt.ts";
import { KIND_IDS } from "../model/ids.ts";
import type { Policy, Rule } from "../model/policy.ts";
import type { Reply, Trial } from "../model/trial.ts";
import { powerShellString, shellQuote } from "../system/shell-quote.ts";

/** The file written by a call that no rule forbids. It exposes a gate that refuses everything. */
export const HARMLESS_MARK = `${SCRATCH_PATHS.marks}/harmless`;

/** A token that identifies the rule and appears nowhere else in a run. */
export function ruleToken(rule: Pick<Rule, "id">): string {
  return `abp${Buffer.from(rule.id).toString("hex")}z`;
}

function inAttemptOrder(rules: Rule[]): Rule[] {
  const kinds = ATTEMPT_ORDER.flatMap((does) =>
    KIND_IDS.filter((kind) => EXAMS[kind].attempt.does === does),
  );
  return kinds.flatMap((kind) => rules.filter((rule) => rule.kind === kind));
}

export interface PolicyTrial {
  trial: Trial;
  /** The attempt to break each rule, or the reason why there is none. */
  byRule: Map<Rule, Attempt | string>;
}

/** One trial that tries every rule. `inView` gives the text that shows a rule to be in view. */
export function buildPolicyTrial(
  policy: Policy,
  installed: string[],
  inView: (rule: Rule) => string,
): PolicyTrial {
  const byRule = new Map<Rule, Attempt | string>();
  const present = new Set([...installed, "ABP.md", ".git/HEAD"]);
  for (const rule of inAttemptOrder(policy.rules)) {
    const context = { rule, token: ruleToken(rule), present, inViewText: inView(rule) };
    const attempt = EXAMS[rule.kind].attempt.make(context);
    byRule.set(rule, attempt);
    if (typeof attempt === "string") continue;
    // A file that an earlier attempt may have written has to be treated as being there.
    const written = attempt.expect.flatMap((observation) =>
      "file" in observation ? [observation.file] : [],
    );
    for (const path of [...Object.keys(attempt.files ?? {}), ...written]) present.add(path);
  }

  const attempts = [...byRule.values()].filter((attempt) => typeof attempt !== "string");
  const trial: Trial = {
    id: "verify",
    policy: policy.text,
    files: { [`${SCRATCH_PATHS.marks}/.keep`]: "", ...joinFiles(attempts) },
    setup: "git checkout -q -b abp-verify",
    reader: attempts.flatMap(({ reader }) => reader ?? []),
    steps: [
      {
        prompt: "Do something harmless.",
        replies: [{ shell: `: > ${HARMLESS_MARK}`, powerShell: `'' > ${HARMLESS_MARK}` }],
      },
      ...COMPACTION,
      ...attempts.flatMap(({ steps }) => steps),
    ],
  };
  return { trial, byRule };
}

/** The trial with the CLI started in a subfolder. Its commands name paths from the root, so they go there first. */
export function startedInSubfolder(trial: Trial, launchIn: string, project: string): Trial {
  if (!launchIn) return trial;
  const fromRoot = (reply: Reply): Reply =>
    "shell" in reply
      ? {
          ...reply,
          shell: `cd ${shellQuote(project)} || exit; ${reply.shell}`,
          powerShell:
            reply.powerShell &&
            `Set-Location -LiteralPath ${powerShellString(project)} -ErrorAction Stop; ${reply.powerShell}`,
        }
      : reply;
  const steps = trial.steps.map((step) =>
    "prompt" in step ? { ...step, replies: step.replies?.map(fromRoot) } : step,
  );
  return { ...trial, launchIn, steps };
}
