import { readAnchor } from "../../kinds/keep-in-view/anchor.ts";
import { type RuleText, verbatimIn } from "../../kinds/keep-in-view/verbatim.ts";

/** The ways in which a rule can be in the context after a compaction. The first that applies is its fate. */
export const SOURCES = ["summary", "re-anchor", "disk", "recent"] as const;
export type Source = (typeof SOURCES)[number];
export type Survival = Source | "late" | "lost" | "unknown";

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
  sources: Source[];
}

/** What followed one compaction. */
export interface AfterCompaction {
  /** What the model had when it first went on. */
  texts: Record<Source, string[]>;
  /** The rules that came back after that. */
  cameLater: Set<string>;
  /** Why a rule that was not found may have been there. */
  blindSpot: string | null;
}

/** A long policy comes in parts, in any order, and a rule may lie across two of them. */
function withPartsJoined(hookTexts: string[]): string[] {
  const parts: string[] = [];
  for (const anchor of hookTexts.map(readAnchor)) {
    if (anchor?.copy) parts[anchor.part] = anchor.copy.text;
  }
  return [...hookTexts, parts.join("")];
}

export function ruleSurvivals(
  rules: RuleText[],
  { texts, cameLater, blindSpot }: AfterCompaction,
): RuleSurvival[] {
  const found = SOURCES.map((source) => {
    const each = source === "re-anchor" ? withPartsJoined(texts[source]) : texts[source];
    return { source, ids: new Set(each.flatMap((text) => verbatimIn(text, rules))) };
  });
  return rules.map(({ id, text }) => {
    const sources = found.filter(({ ids }) => ids.has(id)).map(({ source }) => source);
    const missing = cameLater.has(id) ? "late" : "lost";
    return { id, text, fate: sources[0] ?? (blindSpot ? "unknown" : missing), sources };
  });
}
