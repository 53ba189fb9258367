import type { APIRoute } from "astro";
import { delivery } from "../data/built-cli.ts";

export function getStaticPaths(): { params: { name: string } }[] {
  return Object.keys(delivery.tarballs).map((name) => ({ params: { name } }));
}

export const GET: APIRoute = ({ params }) => new Response(delivery.tarballs[params.name ?? ""]);
