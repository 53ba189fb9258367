import { expect } from "@playwright/test";
import { open, shippedCatalogue, test } from "./fixtures.ts";
import { BASE_PATH } from "./site-under-test.ts";

test("search opens, finds and leads on by keyboard, and keeps the choice", async ({ page }) => {
  const { id, title } = shippedCatalogue().recipes.find(({ id }) => id.endsWith("/strict-gate"));
  await open(page, "docs/", { version: "2.1.100" });
  await page.keyboard.press("/");
  await expect(page.getByLabel("Search the site")).toBeFocused();
  await page.keyboard.insertText(title);
  const hits = page.locator("#search li a");
  await expect(hits.filter({ hasText: title }).first()).toBeVisible();

  const paths = await hits.evaluateAll((links) => links.map((link) => link.pathname));
  const place = paths.indexOf(`${BASE_PATH}recipes/${id}/`);
  expect(place, paths.join(" ")).not.toBe(-1);
  for (let step = 0; step <= place; step++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(page.getByLabel("Version or range")).toHaveValue("2.1.100");
});

test("search says when it finds nothing, and Escape gives the focus back", async ({ page }) => {
  await open(page, "docs/");
  const button = page.getByRole("button", { name: "Search" });
  await button.click();
  await page.getByLabel("Search the site").fill('"<qqqqqq>"');
  await expect(page.locator("#search-status")).toHaveText('0 pages for “"<qqqqqq>"”');
  await page.keyboard.press("Escape");
  await expect(button).toBeFocused();
});
