import type { CheckFinding, CheckResult } from "../reports/check/check.ts";
import { wrap } from "../system/output.ts";
import { pluralize } from "../system/pluralize.ts";
import { printable } from "./doctor-text.ts";

/** A finding's place: its file and line, its commit, or both. */
export function findingPlace({ file, line, commit }: CheckFinding): string {
  const places = [file && `${file}:${line}`, commit && `commit ${commit.slice(0, 10)}`];
  return places.filter(Boolean).join(", ");
}

function findingText(finding: CheckFinding): string[] {
  const { outcome, rule, text, reason, instead } = finding;
  return [
    `${outcome}  ${findingPlace(finding)}`,
    ...wrap(`Rule ${rule}: ${text}`, "  "),
    ...wrap(reason, "  "),
    ...(instead ? wrap(instead, "  Instead: ") : []),
    "",
  ];
}

/** Prints each limit once, with the rules that share it. */
function limitsText(lead: string, rules: CheckResult["rules"]): string[] {
  return [...new Set(rules.flatMap(({ limit }) => limit ?? []))].flatMap((limit) => [
    ...wrap(`${lead} ${limit}`),
    ...rules
      .filter((each) => each.limit === limit)
      .flatMap(({ rule, text }) => wrap(text, `  Rule ${rule}: `)),
    "",
  ]);
}

function summaryText({ ref, policyFile, commits, files, findings, rules }: CheckResult): string[] {
  const count = (outcome: CheckFinding["outcome"]): number =>
    findings.filter((each) => each.outcome === outcome).length;
  const [breaches, observed, reviews] = [count("breach"), count("observed"), count("review")];
  const counts = [
    `${breaches || "No"} ${breaches > 1 ? "breaches" : "breach"}`,
    ...(observed > 0 ? [`${observed} only observed`] : []),
    ...(reviews > 0 ? [`${reviews} for a person to review`] : []),
  ];
  const judged = rules.filter((each) => each.judged).length;
  return [
    ...wrap(
      `Judged ${pluralize(commits, "commit")} and ${pluralize(files, "changed file")} by ${judged} of the ${pluralize(rules.length, "rule")} in ${ref}:${policyFile}.`,
    ),
    `${counts.join(", ")}.`,
    ...(breaches > 0 ? ["Mend each breach, commit, and run this again."] : []),
    ...(commits === 0 ? ["Work that is not committed is not judged."] : []),
  ];
}

export function checkText(result: CheckResult): string[] {
  const { ref, policyFile, findings, rules } = result;
  const lines = result.baseHasPolicy
    ? [
        ...findings.flatMap(findingText),
        ...limitsText(
          "Judged in part.",
          rules.filter(({ judged }) => judged),
        ),
        ...limitsText(
          "Not judged.",
          rules.filter(({ judged }) => !judged),
        ),
        ...summaryText(result),
      ]
    : wrap(
        `Nothing was judged: ${ref} has no ${policyFile} yet. Its rules apply once it is merged.`,
      );
  return lines.map(printable);
}
