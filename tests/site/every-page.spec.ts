import { readdirSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import {
  answersIn,
  answersOn,
  open,
  PHONE,
  samplePages,
  shippedCatalogue,
  test,
} from "./fixtures.ts";
import { ROOT } from "./site-under-test.ts";

const TEMPLATES = [
  ["home", "kinds", "kind", "recipes"],
  ["recipe", "upgrade", "playground"],
  ["compatibility"],
  ["docs", "manual", "start", "feed", "missing"],
];

async function violationsOn(page, rules) {
  // The legacy mode differs only in skipping frames of other hosts, and opens no second page.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

const overflowOf = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

for (const names of TEMPLATES) {
  test(`axe finds nothing in either theme or width: ${names.join(", ")}`, async ({ page }) => {
    for (const name of names) {
      await page.setViewportSize({ width: 1366, height: 800 });
      await page.emulateMedia({ colorScheme: "light" });
      await open(page, samplePages()[name]);
      expect.soft(await violationsOn(page), `${name}, light`).toEqual([]);

      // These are the rules that colour and width bear on.
      const rules = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"];
      await page.setViewportSize(PHONE);
      await page.emulateMedia({ colorScheme: "dark" });
      expect.soft(await violationsOn(page, rules), `${name}, dark`).toEqual([]);
      expect.soft(await overflowOf(page), `${name} scrolls sideways`).toBe(0);
    }
  });
}

test("axe finds nothing in the search results", async ({ page }) => {
  await open(page, "feed/");
  await page.keyboard.press("Control+k");
  await page.getByLabel("Search the site").fill("hook");
  await expect(page.locator("#search li").first()).toBeVisible();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect(await violationsOn(page), colorScheme).toEqual([]);
  }
});

test("the theme that a visitor picks outlasts the page", async ({ page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.emulateMedia({ colorScheme: "dark" });
  await open(page, "docs/");
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  expect(await background()).not.toBe(dark);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await open(page, "feed/");
  expect(await background()).toBe(dark);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false, viewport: PHONE });

  test("the home page answers for the newest measured release", async ({ page, cli }) => {
    const version = shippedCatalogue().platforms[0].measured.at(-1);
    await page.goto("./");
    expect(await answersOn(page)).toEqual(answersIn(cli(["resolve", "--claude", version])));
    await expect(page.getByLabel("Version or range")).toBeDisabled();
    await expect(page.getByRole("button")).toHaveCount(0);
  });

  test("every recipe, kind and page of the manual reads on a phone", async ({ page }) => {
    const { recipes, kinds, platforms } = shippedCatalogue();
    const manual = readdirSync(join(ROOT, "docs")).filter((file) => file.endsWith(".md"));
    const pages = [
      ...recipes.map(({ id }) => [`recipes/${id}/`, "#config pre"]),
      ...kinds.map(({ id }) => [`kinds/${id}/`, "#recipes a"]),
      ...platforms.map(({ id }) => [`compatibility/${id}/`, ".standing"]),
      ...manual.map((file) => [`docs/${file.replace(/\.md$/, "")}/`, "article p"]),
    ];
    for (const [path, content] of pages) {
      await page.goto(path);
      expect.soft(await page.locator(content).first().isVisible(), path).toBe(true);
      expect.soft(await overflowOf(page), `${path} scrolls sideways`).toBe(0);
    }
  });
});

test("the manual starts with the way in, and has every file of docs/", async ({ page }) => {
  await open(page, "docs/");
  const slugs = await page
    .locator(".cards a")
    .evaluateAll((links) => links.map(({ pathname }) => pathname.split("/").at(-2)));
  expect(slugs.slice(0, 4)).toEqual(["getting-started", "team", "troubleshooting", "glossary"]);
  const files = readdirSync(join(ROOT, "docs")).filter((file) => file.endsWith(".md"));
  expect(slugs.map((slug) => `${slug}.md`).sort()).toEqual(files.sort());
});
