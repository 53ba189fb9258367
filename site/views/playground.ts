import { html } from "hono/html";
import type { Judgement, Verdict } from "../../src/kinds/gate/verdict.ts";
import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import type { Policy } from "../../src/model/policy.ts";
import { needsOf } from "../../src/resolver/needs.ts";
import { resolve } from "../../src/resolver/resolve.ts";
import type { Selection } from "../data/answers.ts";
import { kindPath } from "../data/paths.ts";
import { answerRow, coverageText, targetName } from "./answer.ts";
import { type Markup, withCode } from "./marks.ts";

const OUTCOME_WORDS: Record<Verdict["outcome"], string> = {
  refuse: "blocks it",
  ask: "asks first",
  unknown: "cannot tell, and lets it run",
  pending: "has a check, which is not run here",
  met: "is met",
  allowed: "lets it through, as a person allowed",
};

/** The best recipe for each rule of a policy. */
export function policyResolution(
  catalogue: Catalogue,
  selection: Selection,
  policy: Policy,
): Markup {
  const rows = resolve(catalogue, selection, needsOf(policy)).choices.map((choice) => {
    const rule = policy.rules.find(({ id }) => id === choice.rule);
    const heading = html`<h3>${rule ? withCode(rule.text) : "The policy as a whole"}</h3>
      <p>${rule && `Rule ${rule.id}, `}<a href="${kindPath(choice.kind)}">${choice.kind}</a>${rule?.mode === "observe" && ", only observed"}</p>`;
    return answerRow(catalogue, selection, choice, heading);
  });
  return html`<header class="heading"><h2>These rules on ${targetName(catalogue, selection)}</h2>
    <p>${coverageText(catalogue, selection)}</p></header><ul class="answers">${rows}</ul>`;
}

function headline({ outcome, verdicts }: Judgement): string {
  if (outcome === "refuse") return "Blocked";
  if (outcome === "ask") return "A person is asked first";
  const waits = verdicts.some((each) => each.outcome === "pending" && each.rule.mode !== "observe");
  return waits ? "Allowed if its checks pass" : "Allowed";
}

/** What the gate would say of a command. */
export function judgementView(judgement: Judgement): Markup {
  const lines = judgement.verdicts.map(({ rule, outcome, reason, instead }) => {
    const words = rule.mode === "observe" ? "only observes, and logs it" : OUTCOME_WORDS[outcome];
    return html`<li><b>Rule ${rule.id} ${words}:</b> ${withCode(rule.text)}
      <p>${withCode(reason)}</p>${instead && html`<p>Instead: ${withCode(instead)}</p>`}</li>`;
  });
  return html`<div class="judgement" data-outcome="${judgement.outcome}"><strong>${headline(judgement)}</strong>
    ${lines.length > 0 ? html`<ul>${lines}</ul>` : html`<p>No rule speaks of this command.</p>`}</div>`;
}
