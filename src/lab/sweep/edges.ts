import type { Evidence } from "../../model/evidence-schema.ts";
import type { Behaviour } from "../behaviour.ts";
import { currentResult } from "../catalogue/current-result.ts";
import type { ExamItem } from "../catalogue/exam.ts";
import type { Work } from "./work.ts";

/** Two releases on which a check or behaviour differs, with no conclusive run between them. */
export interface Edge {
  subject: Behaviour | ExamItem;
  before: string;
  after: string;
  /** Whether one side is `not-applicable`, which is known without running the recipe. */
  involvesNotApplicable: boolean;
}

export function subjectId(subject: Edge["subject"]): string {
  return "key" in subject ? subject.key : subject.id;
}

function conclusiveValue(subject: Edge["subject"], evidence: Evidence): string | undefined {
  if ("key" in subject) {
    const outcome = currentResult(subject, evidence)?.outcome;
    return outcome === "inconclusive" ? undefined : outcome;
  }
  const measurement = evidence.behaviours[subject.id];
  return measurement?.revision === subject.revision ? JSON.stringify(measurement.value) : undefined;
}

/** Where each subject's value changes, in evidence that is ordered oldest first. */
export function findEdges(subjects: Edge["subject"][], evidence: Evidence[]): Edge[] {
  return subjects.flatMap((subject) => {
    const runs = evidence
      .map((release) => ({ version: release.version, value: conclusiveValue(subject, release) }))
      .filter(({ value }) => value !== undefined);
    return runs.flatMap((run, index) => {
      const last = runs[index - 1];
      if (!last || last.value === run.value) return [];
      const involvesNotApplicable = [last.value, run.value].includes("not-applicable");
      return [{ subject, before: last.version, after: run.version, involvesNotApplicable }];
    });
  });
}

/** Groups the runs into one `Work` for each release. */
export function groupByRelease(
  platform: Work["platform"],
  runs: { version: string; subject: Edge["subject"] }[],
): Work[] {
  return [...new Set(runs.map(({ version }) => version))].map((version) => {
    const subjects = runs.filter((run) => run.version === version).map(({ subject }) => subject);
    const distinct = [...new Map(subjects.map((each) => [subjectId(each), each])).values()];
    return {
      platform,
      version,
      behaviours: distinct.filter((subject) => "measure" in subject),
      items: distinct.filter((subject) => "key" in subject),
    };
  });
}
