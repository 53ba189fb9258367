import { html } from "hono/html";
import type { Judgement, Verdict } from "../../src/kinds/gate/verdict.ts";
import { rulePurpose } from "../../src/kinds/rule-purpose.ts";
import type { Rule } from "../../src/model/policy.ts";
import { formatCount } from "../data/format.ts";
import { type Markup, withCode } from "./marks.ts";

const OUTCOME_WORDS: Record<Verdict["outcome"], string> = {
  refuse: "blocks it",
  ask: "asks first",
  unknown: "cannot tell, and lets it run",
  pending: "has a check, which is not run here",
  met: "is met",
  allowed: "lets it through, as a person allowed",
};

function headline({ outcome, verdicts }: Judgement): string {
  if (outcome === "refuse") return "Blocked";
  if (outcome === "ask") return "A person is asked first";
  const waits = verdicts.some((each) => each.outcome === "pending" && each.rule.mode !== "observe");
  return waits ? "Allowed if its checks pass" : "Allowed";
}

function noVerdictText(rules: Rule[]): string {
  const inView = rules.filter((rule) => rulePurpose(rule) === "in-view").length;
  const note = ` The gate does not read the ${formatCount(inView, "rule")} that ${inView === 1 ? "is" : "are"} only kept in view.`;
  return `No enforced rule stops this command.${inView > 0 ? note : ""}`;
}

/** What the gate would say of a command. `unmet` has the rules that no recipe keeps on the visitor's CLI. */
export function judgementView(judgement: Judgement, rules: Rule[], unmet: string[]): Markup {
  const lines = judgement.verdicts.map(({ rule, outcome, reason, instead }) => {
    const words = rule.mode === "observe" ? "only observes, and logs it" : OUTCOME_WORDS[outcome];
    return html`<li><b>Rule ${rule.id} ${words}:</b> ${withCode(rule.text)}
      <p>${withCode(reason)}</p>${instead && html`<p>Instead: ${withCode(instead)}</p>`}
      ${unmet.includes(rule.id) && html`<p><b>But no recipe keeps this rule on the CLI picked below, so there it stops nothing.</b></p>`}</li>`;
  });
  return html`<div class="judgement" data-outcome="${judgement.outcome}"><strong>${headline(judgement)}</strong>
    ${lines.length > 0 ? html`<ul>${lines}</ul>` : html`<p>${noVerdictText(rules)}</p>`}</div>`;
}
