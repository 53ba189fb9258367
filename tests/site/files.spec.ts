import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import * as z from "zod";
import { deliverCli } from "../../site/build/cli-package.ts";
import { readSettings } from "../../site/build/settings.ts";
import { evidenceChanges } from "../../site/data/changes.ts";
import { open, shippedCatalogue, test } from "./fixtures.ts";
import { CHECKOUT_URL, OUT_DIR } from "./site-under-test.ts";

const built = (path) => readFileSync(join(OUT_DIR, path), "utf8");
const builtFiles = () => readdirSync(OUT_DIR, { recursive: true });
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

test("every link leads to a file below the base path, and to an anchor that is there", ({
  baseURL,
}) => {
  const texts = new Map(
    builtFiles()
      .filter((file) => /\.(html|xml|txt|css)$/.test(file) && !file.startsWith("pagefind"))
      .map((file) => [file, built(file)]),
  );
  const broken = [];
  let followed = 0;
  for (const [file, text] of texts) {
    const pattern = {
      css: /url\("?(\/[^")]+)/g,
      txt: /\]\(([^)]+)\)/g,
      xml: /(?:href="|<loc>)([^"<]+)/g,
      html: /<(?!link rel="canonical")[a-z][^<>]*? (?:href|src)="([^"]+)"/g,
    }[file.replace(/.*\./, "")];
    for (const link of new Set(captures(text, pattern))) {
      const { origin, pathname, hash } = new URL(link, baseURL + file);
      if (origin !== new URL(baseURL).origin) continue;
      const target = (origin + pathname).replace(/\/$/, "/index.html").replace(baseURL, "");
      const anchor = ` id="${decodeURIComponent(hash.slice(1))}"`;
      const isThere = hash
        ? texts.get(target)?.includes(anchor)
        : existsSync(join(OUT_DIR, target));
      if (!isThere) broken.push(`${file}: ${link}`);
      followed++;
    }
  }
  expect(broken).toEqual([]);
  expect(followed).toBeGreaterThan(texts.size);
});

test("the sitemap has every page, and llms.txt every recipe", ({ baseURL }) => {
  const pages = builtFiles().filter((file) => file.endsWith("index.html"));
  expect(captures(built("sitemap-0.xml"), /<loc>([^<]+)/g).sort()).toEqual(
    pages.map((file) => baseURL + file.replace("index.html", "")).sort(),
  );
  for (const { id } of shippedCatalogue().recipes) {
    expect(built("llms.txt")).toContain(`(${baseURL}recipes/${id}/)`);
  }
});

test("catalogue.json is the CLI's catalogue, and fits its schema", async ({ request }) => {
  const catalogue = await (await request.get("catalogue.json")).json();
  expect(JSON.stringify(catalogue) === JSON.stringify(shippedCatalogue())).toBe(true);
  const schema = z.fromJSONSchema(await (await request.get("catalogue.schema.json")).json());
  expect(schema.safeParse(catalogue).error).toBeUndefined();
  expect(schema.safeParse({ ...catalogue, recipes: [{}] }).success).toBe(false);
});

test("the Atom feed is XML with an entry for each release that changed", async ({ page }) => {
  const feed = await page.evaluate((text) => {
    const xml = new DOMParser().parseFromString(text, "application/xml");
    const texts = (selector) => [...xml.querySelectorAll(selector)].map((each) => each.textContent);
    return {
      errors: texts("parsererror"),
      namespace: xml.documentElement.namespaceURI,
      titles: texts("entry > title").map((title) => title.split(":")[0]),
      undated: texts("updated").filter((date) => Number.isNaN(Date.parse(date))),
    };
  }, built("changes.xml"));
  const catalogue = shippedCatalogue();
  const titles = catalogue.platforms.flatMap((platform) =>
    evidenceChanges(catalogue, platform).map(([version]) => `${platform.name} ${version}`),
  );
  expect(feed).toEqual({
    errors: [],
    namespace: "http://www.w3.org/2005/Atom",
    titles,
    undated: [],
  });
});

test("an unknown address gets the site's own 404", async ({ request }) => {
  const response = await request.get("recipes/no-such-recipe/");
  expect(response.status()).toBe(404);
  expect(await response.text()).toContain("There is no page at this address.");
});

test("the feed's checkout link is the configured one, and no price is named", async ({ page }) => {
  await open(page, "feed/");
  await expect(page.locator("[data-checkout]")).toHaveAttribute("href", CHECKOUT_URL);
  await expect(page.locator("main")).not.toContainText(/[$€£]\s?\d/);
});

test("settings have no default checkout, and refuse what is no web address", () => {
  expect(readSettings({})).toMatchObject({ checkout: undefined, outDir: "dist-site" });
  expect(readSettings({ ABP_SITE_URL: "https://a.example/b" }).address.pathname).toBe("/b/");
  expect(() => readSettings({ ABP_SITE_CHECKOUT_URL: "/checkout" })).toThrow(
    'ABP_SITE_CHECKOUT_URL is "/checkout". Give a whole address that starts with https://.',
  );
});

test("once the package is on npm, a line names it there and no tarball is served", () => {
  expect(deliverCli(readSettings({ ABP_SITE_ON_NPM: "1" }))).toEqual({
    launcher: "npx abp-recipes",
    globalInstall: "npm install --global abp-recipes",
    tarballs: {},
  });
  expect(() => readSettings({ ABP_SITE_ON_NPM: "soon" })).toThrow(
    'ABP_SITE_ON_NPM is "soon". Give 1 or 0.',
  );
});

test("every line that fetches the CLI is the same one, and none needs a checkout", ({
  baseURL,
}) => {
  const texts = builtFiles()
    .filter((file) => file.endsWith(".html") || file.endsWith("getting-started.md"))
    .map(built);
  const launchers = texts.flatMap((text) => captures(text, /(npx (?:--allow|abp)\S+ [^\s<&"]+)/g));
  const tarball = builtFiles().find((file) => /^abp-recipes-\w+\.tgz$/.test(file));
  expect(new Set(launchers)).toEqual(new Set([`npx --allow-remote=root ${baseURL}${tarball}`]));
  expect(built("docs/getting-started.md")).not.toMatch(/^(abp-recipes|npm ci) /m);
});
