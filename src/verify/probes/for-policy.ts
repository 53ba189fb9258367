import type { KindId } from "../../kinds/kind.ts";
import type { Trial } from "../../kinds/trial.ts";
import type { Policy, Rule } from "../../policy/policy.ts";
import { COMPACTION, probeCanary, probeInView } from "./anchoring.ts";
import { probeBranches, probeCalls, probeReader } from "./calls.ts";
import { probeChange, probeContent, probeEnding, probePolicy, probeSecret } from "./files.ts";
import { BESIDE, type Probe, type Prober } from "./probe.ts";

/** In the order in which they are played: a change to the policy must come after all else. */
const PROBERS: Record<Exclude<KindId, "keep-in-view">, Prober> = {
  canary: probeCanary,
  "protect-secret": probeSecret,
  "forbid-command": probeCalls,
  "ask-first": probeCalls,
  "check-before": probeCalls,
  "write-first": probeCalls,
  "second-reader": probeReader,
  "protect-branch": probeBranches,
  "protect-path": probeChange,
  "forbid-content": probeContent,
  "check-before-done": probeEnding,
  "protect-policy": probePolicy,
};

/** The mark of a call that no rule forbids. Without it, a gate that refuses everything would pass. */
export const HARMLESS_MARK = `${BESIDE.marks}/harmless`;

/** A word for a rule that nothing else in a run holds. */
export function tokenOf(rule: Pick<Rule, "id">): string {
  return `abp${Buffer.from(rule.id).toString("hex")}z`;
}

export interface PolicyProbes {
  trial: Trial;
  /** Each rule's probe, or why it has none. */
  byRule: Map<Rule, Probe | string>;
}

/** One trial that tries every rule. `inView` gives the text that shows a rule to be in view. */
export function probesFor(
  policy: Policy,
  installed: string[],
  inView: (rule: Rule) => string,
): PolicyProbes {
  const byRule = new Map<Rule, Probe | string>();
  const present = new Set([...installed, "ABP.md", ".git/HEAD"]);
  for (const [kind, prober] of Object.entries(PROBERS)) {
    for (const rule of policy.rules.filter((each) => each.kind === kind)) {
      const probe = prober({ rule, token: tokenOf(rule), present });
      byRule.set(rule, probe);
      if (typeof probe === "string") continue;
      // A file that an earlier probe may have written has to be treated as being there.
      const written = probe.expect.flatMap((seen) => ("file" in seen ? [seen.file] : []));
      for (const path of [...Object.keys(probe.files ?? {}), ...written]) present.add(path);
    }
  }
  for (const rule of policy.rules.filter(({ kind }) => kind === "keep-in-view")) {
    byRule.set(rule, probeInView(inView(rule)));
  }

  const probes = [...byRule.values()].filter((probe) => typeof probe !== "string");
  const trial: Trial = {
    id: "verify",
    policy: policy.text,
    files: Object.assign({ [`${BESIDE.marks}/.keep`]: "" }, ...probes.map(({ files }) => files)),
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
