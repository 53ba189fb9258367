import { html } from "hono/html";
import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import type { Selection } from "../data/answers.ts";
import { type CliFacts, installArguments, verifyArguments } from "../data/commands.ts";
import { type Markup, withCode } from "./marks.ts";

/** Code under a caption, with a button that copies it. */
export function snippet(caption: string, pre: Markup): Markup {
  return html`<figure class="snippet"><figcaption data-pagefind-ignore><span>${caption}</span><button class="copy scripted" type="button" aria-live="polite">Copy</button></figcaption>${pre}</figure>`;
}

/** A line that fetches the CLI and runs it with these arguments. */
export function commandSnippet({ launcher }: CliFacts, caption: string, words: string): Markup {
  return snippet(
    caption,
    html`<pre class="command"><code><span>${launcher}</span> <b>${words}</b></code></pre>`,
  );
}

/** The list items that install a policy for a selection, and prove it. */
export function installSteps(cli: CliFacts, catalogue: Catalogue, selection: Selection): Markup {
  const { flag, afterInstall } = cli.platforms[selection.platform] ?? {};
  const where = selection.scope === "managed" ? "As an administrator" : "In your project";
  return html`<li data-step="install"><p><b>Install.</b> It shows the diff of your files, and asks before it writes.</p>
      ${commandSnippet(cli, where, installArguments(cli, catalogue, selection))}
      <p class="quiet">Without <code>--${flag}</code> and its version, it installs for the CLIs on your <code>PATH</code>.
        ${afterInstall && withCode(afterInstall)}</p></li>
    <li data-step="verify"><p><b>Prove it.</b> A scripted model tries to break each rule on your own CLI, at no token cost.</p>
      ${commandSnippet(cli, "In your project", verifyArguments(selection))}</li>`;
}
