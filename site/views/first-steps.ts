import { html } from "hono/html";
import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import { resolve } from "../../src/resolver/resolve.ts";
import type { Selection } from "../data/answers.ts";
import type { CliFacts } from "../data/commands.ts";
import { pathTo } from "../data/paths.ts";
import { OWN_RULES } from "../data/worries.ts";
import { targetName } from "./answer.ts";
import { commandSnippet, installSteps } from "./commands.ts";
import type { Markup } from "./marks.ts";

/** The lines that write rules for the ticked worries, install them and prove them. */
export function firstSteps(
  cli: CliFacts,
  catalogue: Catalogue,
  selection: Selection,
  worries: string[],
): Markup {
  if (resolve(catalogue, selection).choices.every(({ recipe }) => !recipe)) {
    return html`<p class="notice">No recipe works on ${targetName(catalogue, selection)} at ${selection.scope} scope, so there is nothing to install.</p>`;
  }
  const packs = worries.filter((id) => id !== OWN_RULES);
  const file = cli.platforms[selection.platform]?.instructionFile ?? "AGENTS.md";
  const lines = [
    ...(worries.includes(OWN_RULES) ? [`init --from ${file}`] : []),
    ...(packs.length > 0 ? [`add ${packs.join(" ")}`] : []),
  ];
  return html`<ol class="steps across">
    <li data-step="rule"><p><b>Write the rules.</b> They go into <code>ABP.md</code>, a Markdown list that is yours to edit.</p>
      ${(lines.length > 0 ? lines : ["init"]).map((words) => commandSnippet(cli, "In your project", words))}
      <p class="quiet">Or try your own <code>${file}</code> in <a href="${pathTo("playground/")}">the playground</a> first.</p></li>
    ${installSteps(cli, catalogue, selection)}</ol>`;
}
