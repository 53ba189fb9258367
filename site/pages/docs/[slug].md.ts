import type { APIRoute } from "astro";
import { manual } from "../../data/manual.ts";

export function getStaticPaths(): { params: { slug: string }; props: { text: string } }[] {
  return manual.map(({ slug, markdown }) => ({
    params: { slug },
    props: { text: markdown.rawContent() },
  }));
}

/** A page of the manual as its own Markdown, for `llms.txt` to point at. */
export const GET: APIRoute = ({ props }) => new Response(props.text);
