import { html } from "hono/html";
import { commandSnippet, snippet } from "../views/commands.ts";
import { cliFacts, delivery } from "./built-cli.ts";

/** The page of the manual whose commands fetch the CLI, so that they work with nothing installed. */
export const GETTING_STARTED = "getting-started";

/** A fenced command that runs the CLI, or that puts it on PATH from a clone. */
const COMMAND = /(?<=```sh\n)(?:abp-recipes (.*)|npm ci .*)(?=\n```)/g;
const RENDERED_COMMAND = /<pre [^>]*data-language="sh".*?<\/pre>/gs;

/** The page's Markdown, with each command as a visitor can run it. */
export function withRunnableCommands(markdown: string): string {
  return markdown.replace(COMMAND, (_, words?: string) =>
    words ? `${cliFacts.launcher} ${words}` : delivery.globalInstall,
  );
}

/** The same for the rendered page, where each command also gets a button that copies it. */
export function withCommandSnippets(rendered: string, markdown: string): string {
  const snippets = [...markdown.matchAll(COMMAND)].map(([, words]) =>
    words
      ? commandSnippet(cliFacts, "In your project", words)
      : snippet("Anywhere", html`<pre><code>${delivery.globalInstall}</code></pre>`),
  );
  if (snippets.length !== rendered.match(RENDERED_COMMAND)?.length) {
    throw new Error(
      `Each sh block of docs/${GETTING_STARTED}.md must be one line that runs the CLI.`,
    );
  }
  return rendered.replace(RENDERED_COMMAND, () => String(snippets.shift()));
}
