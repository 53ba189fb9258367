import type { APIRoute } from "astro";
import { catalogue } from "../data/built.ts";
import { manualSections } from "../data/manual.ts";
import { kindPath, pathTo, recipePath } from "../data/paths.ts";

/** The site's contents for a language model, in the llms.txt format. */
export const GET: APIRoute = ({ site }) => {
  const item = (title: string, path: string, note: string): string =>
    `- [${title}](${new URL(path, site)}): ${note}`;
  const sections = {
    Docs: manualSections
      .flatMap(({ pages }) => pages)
      .map(({ title, slug, summary }) => item(title, pathTo(`docs/${slug}.md`), summary)),
    Data: [
      item("Catalogue", pathTo("catalogue.json"), "Every recipe, with its config and results."),
      item("Schema", pathTo("catalogue.schema.json"), "The catalogue's JSON Schema."),
    ],
    Kinds: catalogue.kinds.map(({ id, promise }) => item(id, kindPath(id), promise)),
    Recipes: catalogue.recipes.map((recipe) =>
      item(recipe.id, recipePath(recipe), `${recipe.summary} (${recipe.versions})`),
    ),
  };
  const blocks = [
    "# abp-recipes",
    "> The best way to make a coding agent's rule hold on a given CLI release, and where it still leaks, from runs of real releases on Linux.",
    "The answer depends on the release: `abp-recipes resolve --json` gives it. Always report a barrier together with its gaps and its evidence label.",
    ...Object.entries(sections).map(([title, items]) => `## ${title}\n\n${items.join("\n")}`),
  ];
  return new Response(`${blocks.join("\n\n")}\n`);
};
