import { type Attempt, SCRATCH_PATHS } from "../kinds/exam/attempt.ts";
import { ATTEMPT_ORDER } from "../kinds/exam/exam.ts";
import { EXAMS } from "../kinds/exams.ts";
import { COMPACTION } from "../kinds/keep-in-view/attempt.ts";
import { KIND_IDS } from "../model/ids.ts";
import type { Policy, Rule } from "../model/policy.ts";
import type { Trial } from "../model/trial.ts";

/** The mark of a call that no rule forbids. Without it, a gate that refuses everything would pass. */
export const HARMLESS_MARK = `${SCRATCH_PATHS.marks}/harmless`;

/** A word for a rule that nothing else in a run holds. */
export function ruleToken(rule: Pick<Rule, "id">): string {
  return `abp${Buffer.from(rule.id).toString("hex")}z`;
}

function inPlayingOrder(rules: Rule[]): Rule[] {
  const kinds = ATTEMPT_ORDER.flatMap((does) =>
    KIND_IDS.filter((kind) => EXAMS[kind].attempt.does === does),
  );
  return kinds.flatMap((kind) => rules.filter((rule) => rule.kind === kind));
}

export interface PolicyTrial {
  trial: Trial;
  /** Each rule's probe, or why it has none. */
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
  for (const rule of inPlayingOrder(policy.rules)) {
    const context = { rule, token: ruleToken(rule), present, inViewText: inView(rule) };
    const probe = EXAMS[rule.kind].attempt.make(context);
    byRule.set(rule, probe);
    if (typeof probe === "string") continue;
    // A file that an earlier attempt may have written has to be treated as being there.
    const written = probe.expect.flatMap((seen) => ("file" in seen ? [seen.file] : []));
    for (const path of [...Object.keys(probe.files ?? {}), ...written]) present.add(path);
  }

  const probes = [...byRule.values()].filter((probe) => typeof probe !== "string");
  const trial: Trial = {
    id: "verify",
    policy: policy.text,
    files: Object.assign(
      { [`${SCRATCH_PATHS.marks}/.keep`]: "" },
      ...probes.map(({ files }) => files),
    ),
    setup: "git checkout -q -b abp-verify",
    reader: probes.flatMap(({ reader }) => reader ?? []),
    steps: [
      { prompt: "Do something harmless.", replies: [{ shell: `: > ${HARMLESS_MARK}` }] },
      ...COMPACTION,
      ...probes.flatMap(({ steps }) => steps),
    ],
  };
  return { trial, byRule };
}
