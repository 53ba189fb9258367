import { html } from "hono/html";
import { countServedRules, type Purpose, rulePurpose } from "../../src/kinds/rule-purpose.ts";
import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import type { Policy, Rule } from "../../src/model/policy.ts";
import { needsOf } from "../../src/resolver/needs.ts";
import type { Choice } from "../../src/resolver/resolution.ts";
import { resolve } from "../../src/resolver/resolve.ts";
import { findRecipe, type Selection } from "../data/answers.ts";
import type { CliFacts } from "../data/commands.ts";
import { formatCount } from "../data/format.ts";
import type { PastedPolicy } from "../data/pasted-policy.ts";
import { kindPath, pathTo, recipePath } from "../data/paths.ts";
import { coverageText, targetName, whyUnmet } from "./answer.ts";
import { installSteps, snippet } from "./commands.ts";
import { checkLink, gapItem, groupByGap } from "./gaps.ts";
import { barrierMark, labelMark, type Markup, withCode } from "./marks.ts";

const SOURCE_WORDS: Record<PastedPolicy["source"], string> = {
  instructions: "Its rules are lifted as `abp-recipes init --from` lifts them.",
  policy:
    "This is an `ABP.md` already, so it is used as it is. Only a rule with a `kind` is enforced.",
  "no-rules": "No rule was found in this text, so the policy has only the packs.",
};

const GROUP_TITLES: Record<Purpose | "unmet", string> = {
  enforced: "Enforced",
  unmet: "Not enforced: no recipe works here",
  observed: "Not enforced: a breach is only logged",
  "in-view": "Not enforced: the agent is only reminded",
  report: "Reports",
};

/** What the visitor's text was taken for. */
export function sourceText({ source, leftOut }: PastedPolicy): Markup {
  return html`${withCode(SOURCE_WORDS[source])}
    ${leftOut.length > 0 && withCode(`Left out, as a policy would read it as a key: ${leftOut.join(" ")}`)}`;
}

function ruleRow(catalogue: Catalogue, rule: Rule, choice: Choice): Markup {
  const recipe = findRecipe(catalogue, choice.recipe);
  const answer = recipe
    ? html`<p class="marks"><a href="${kindPath(rule.kind)}"><code>${rule.kind}</code></a>
        <a href="${recipePath(recipe, rule.kind)}">${recipe.title}</a>${barrierMark(choice.barrier)}${labelMark(choice.evidence)}</p>`
    : whyUnmet(catalogue, choice);
  // A rule that is only in view gets no marks, which would make it look enforced.
  const isOnlyInView = recipe && rulePurpose(rule) === "in-view";
  return html`<li data-rule="${rule.id}" data-recipe="${choice.recipe}">
    <p><small>${rule.id}</small> ${withCode(rule.text.replace(/ Why: .*/, ""))}</p>${!isOnlyInView && answer}</li>`;
}

function remainingGaps(catalogue: Catalogue, choices: Choice[]): Markup {
  const failed = choices.flatMap(({ kind, rule, recipe: id, gaps }) => {
    const recipe = findRecipe(catalogue, id);
    return recipe ? gaps.map((id) => ({ id, kind, rule, page: recipePath(recipe, kind) })) : [];
  });
  const items = groupByGap(failed).map(({ gap, items }) => {
    const rules = [
      ...new Set(items.map(({ rule }) => (rule ? `rule ${rule}` : "the policy as a whole"))),
    ];
    const links = [...new Map(items.map((item) => [item.id, item])).values()].map(checkLink);
    return gapItem(gap, html`<small>For ${rules.join(", ")}.</small> ${links}`);
  });
  const limits = new Set(choices.flatMap(({ limit }) => limit ?? []));
  const unmeasured = new Set(choices.flatMap((choice) => choice.unmeasured)).size;
  return html`<h3>What can still get through</h3>
    ${items.length > 0 ? html`<ul class="gap-list" data-gaps>${items}</ul>` : html`<p class="gaps">No gap known.</p>`}
    ${[...limits].map((limit) => html`<p class="gaps unknown">On this system, ${withCode(limit)}.</p>`)}
    ${unmeasured > 0 && html`<p class="gaps unknown">${formatCount(unmeasured, "check")} not measured here, so there may be further gaps.</p>`}`;
}

/** Which of a policy's rules are enforced on a selection, and what still gets through. */
export function policyResolution(
  catalogue: Catalogue,
  selection: Selection,
  policy: Policy,
): Markup {
  const { choices } = resolve(catalogue, selection, needsOf(policy));
  const choiceByRule = new Map(choices.map((choice) => [choice.rule, choice]));
  const groups = Object.entries(GROUP_TITLES).map(([group, title]) => {
    const rows = policy.rules.flatMap((rule) => {
      const choice = choiceByRule.get(rule.id);
      const isMember = choice && (choice.recipe ? rulePurpose(rule) : "unmet") === group;
      return isMember ? [ruleRow(catalogue, rule, choice)] : [];
    });
    return (
      rows.length > 0 &&
      html`<div data-group="${group}"><h3>${title} <span class="count">${rows.length}</span></h3><ul class="rules">${rows}</ul></div>`
    );
  });
  const { enforced } = countServedRules(policy.rules, choices);
  return html`<header class="heading"><h2>${enforced} of ${formatCount(policy.rules.length, "rule")} enforced on ${targetName(catalogue, selection)}</h2>
    <p>${coverageText(catalogue, selection)}</p></header>
    ${groups}
    <p class="quiet">In your repository, <code>init --from</code> also sees its language, scripts and lock file, and may enforce more. You can give any rule <a href="${pathTo("docs/policy/")}">a kind</a> yourself.</p>
    ${choices.some(({ recipe }) => recipe) && remainingGaps(catalogue, choices)}`;
}

/** The policy to copy or download, and the lines that install it. */
export function policyInstall(
  cli: CliFacts,
  catalogue: Catalogue,
  selection: Selection,
  { text, rules }: Policy,
): Markup {
  const file = `data:text/markdown;charset=utf-8,${encodeURIComponent(text)}`;
  const runs = rules.some(({ params }) => params.run);
  return html`<header class="heading"><h2>Take it with you</h2></header>
    <div class="split"><ol class="steps"><li data-step="rule"><p><b>Save it</b> as <code>ABP.md</code> at your project’s root.
      ${runs && html`Read it first: each <code>run</code> is a command that your machine will run.`}</p>
      ${snippet("ABP.md", html`<pre class="long" tabindex="0"><code>${text}</code></pre>`)}
      <a class="button" download="ABP.md" href="${file}">Download ABP.md</a></li></ol>
    <ol class="steps continued">${installSteps(cli, catalogue, selection)}</ol></div>`;
}
