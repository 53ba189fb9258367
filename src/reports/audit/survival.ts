import { readAnchor } from "../../kinds/keep-in-view/anchor.ts";
import { findVerbatimRules, type RuleText } from "../../kinds/keep-in-view/verbatim.ts";

/** Where a rule can be in the context after a compaction. The first match is reported as `fate`. */
export const SOURCES = ["summary", "re-anchor", "disk", "recent"] as const;
export type SurvivalSource = (typeof SOURCES)[number];
export type Survival = SurvivalSource | "late" | "lost" | "unknown";

export const SURVIVAL_MEANINGS: Record<Survival, string> = {
  summary: "in the summary, word for word",
  "re-anchor": "handed back by a hook before the model went on",
  disk: "read again from a file before the model went on",
  recent: "in a recent message that the CLI kept beside the summary",
  late: "missing when the model went on, and handed back by a hook or a file later",
  lost: "its words were not in the context, though the gist may have been",
  unknown: "the transcript cannot tell",
};

export interface RuleSurvival extends Pick<RuleText, "id" | "text"> {
  fate: Survival;
  sources: SurvivalSource[];
}

/** What followed one compaction. */
export interface AfterCompaction {
  /** The texts in the context at the model's first reply after the compaction. */
  texts: Record<SurvivalSource, string[]>;
  /** The ids of the rules that returned to the context after that reply. */
  restoredLater: Set<string>;
  /** Why the transcript may not show a rule that was in the context, or null if it is complete. */
  uncertainty: string | null;
}

/** Adds the reassembled policy: a long one arrives in unordered parts, and a rule may span two. */
function withPartsJoined(hookTexts: string[]): string[] {
  const parts: string[] = [];
  for (const anchor of hookTexts.map(readAnchor)) {
    if (anchor?.copy) parts[anchor.part] = anchor.copy.text;
  }
  return [...hookTexts, parts.join("")];
}

export function ruleSurvivals(
  rules: RuleText[],
  { texts, restoredLater, uncertainty }: AfterCompaction,
): RuleSurvival[] {
  const found = SOURCES.map((source) => {
    const each = source === "re-anchor" ? withPartsJoined(texts[source]) : texts[source];
    return { source, ids: new Set(each.flatMap((text) => findVerbatimRules(text, rules))) };
  });
  return rules.map(({ id, text }) => {
    const sources = found.filter(({ ids }) => ids.has(id)).map(({ source }) => source);
    const missing = restoredLater.has(id) ? "late" : "lost";
    return { id, text, fate: sources[0] ?? (uncertainty ? "unknown" : missing), sources };
  });
}
