import { createCssVariablesTheme, createHighlighter } from "shiki";

// The same variables as Astro's own theme for Markdown, so that one stylesheet colours both.
const theme = createCssVariablesTheme({ name: "variables", variablePrefix: "--astro-code-" });
const LANGUAGES = ["json", "md", "sh", "toml", "js"];
const highlighter = await createHighlighter({ themes: [theme], langs: LANGUAGES });

/** Code as HTML. A language that is not known is left plain. */
export function highlight(code: string, language: string): string {
  const lang = LANGUAGES.includes(language) ? language : "text";
  return highlighter.codeToHtml(code, { lang, theme: "variables" });
}
