import type { APIRoute } from "astro";
import { html } from "hono/html";
import type { CataloguePlatform } from "../../src/model/catalogue-schema.ts";
import { catalogue, platformEvidence, platforms } from "../data/built.ts";
import { evidenceChanges } from "../data/changes.ts";
import { formatCount } from "../data/format.ts";
import { compatibilityPath, pathTo } from "../data/paths.ts";
import { type Markup, withCode } from "../views/marks.ts";

function lastRunDate(platform: CataloguePlatform, version: string): string {
  const evidence = platformEvidence(platform.id).find((each) => each.version === version);
  const runs = Object.values({ ...evidence?.results, ...evidence?.behaviours });
  const dates = runs.map(({ date }) => date).sort();
  return dates.at(-1) ?? catalogue.date;
}

function atomEntries(platform: CataloguePlatform, site: URL | undefined): Markup[] {
  return evidenceChanges(catalogue, platform).map(([version, changes]) => {
    const link = new URL(`${compatibilityPath(platform.id)}#release-${version}`, site).href;
    const items = changes.map(
      ({ subject, text, since }) => html`<li>${withCode(subject)}: ${text} (against ${since})</li>`,
    );
    return html`<entry>
  <title>${platform.name} ${version}: ${formatCount(changes.length, "change")}</title>
  <id>${link}</id>
  <link href="${link}"/>
  <updated>${lastRunDate(platform, version)}T00:00:00Z</updated>
  <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><ul>${items}</ul></div></content>
</entry>
`;
  });
}

/** An Atom feed with an entry for each release on which the evidence changes. */
export const GET: APIRoute = ({ site }) => {
  const self = new URL(pathTo("changes.xml"), site).href;
  const feed = html`<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<title>abp-recipes: changes in the evidence</title>
<id>${self}</id>
<link rel="self" href="${self}"/>
<link href="${new URL(pathTo(""), site).href}"/>
<author><name>abp-recipes</name></author>
<updated>${catalogue.date}T00:00:00Z</updated>
${platforms.map((platform) => atomEntries(platform, site))}</feed>
`;
  return new Response(String(feed));
};
