import type { APIRoute } from "astro";
import { GETTING_STARTED, withRunnableCommands } from "../../data/getting-started.ts";
import { manual } from "../../data/manual.ts";

export function getStaticPaths(): { params: { slug: string }; props: { text: string } }[] {
  return manual.map(({ slug, markdown }) => ({
    params: { slug },
    props: { text: markdown.rawContent() },
  }));
}

/** A page of the manual as its own Markdown, for `llms.txt` to point at. */
export const GET: APIRoute = ({ params, props }) =>
  new Response(params.slug === GETTING_STARTED ? withRunnableCommands(props.text) : props.text);
