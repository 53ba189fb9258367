import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { describeCodes } from "../../src/doctor/describe-codes.ts";
import { GAPS } from "../../src/model/gaps.ts";
import { open, shippedCatalogue, test } from "./fixtures.ts";
import { BASE_PATH, OUT_DIR } from "./site-under-test.ts";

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
  await expect(page.locator("#search-status")).toHaveText('0 results for “"<qqqqqq>"”');
  await page.keyboard.press("Escape");
  await expect(button).toBeFocused();
});

async function searchFor(page, text) {
  await page.keyboard.press("Control+k");
  await page.getByLabel("Search the site").fill(text);
}

test("a doctor code or a gap's id lands on its entry, with its remedy", async ({ page, cli }) => {
  await open(page, "docs/doctor/");
  for (const [text, id] of [
    ["error script-crlf  .claude/settings.json:5", "script-crlf"],
    ["Folder-Untrusted", "folder-untrusted"],
    ["script", "script"],
  ]) {
    const { remedy } = cli(["explain", id]).explanations.find(({ kinds }) => !kinds);
    await searchFor(page, text);
    await expect(page.locator("#search li").first()).toContainText(remedy.replaceAll("`", ""));
    await page.keyboard.press("Enter");
    await expect(page.locator("tr:target")).toContainText(remedy.replaceAll("`", ""));
    await expect(page.locator("tr:target")).toBeInViewport();
    await expect(page.locator("#search")).toBeHidden();
  }
});

test("every doctor code and gap's id has an entry, whose anchor is its own row", () => {
  const built = (path) => readFileSync(join(OUT_DIR, path), "utf8");
  const entries = JSON.parse(built("entries.json"));
  const ids = [...GAPS.flatMap(({ checks }) => checks), ...describeCodes().map(({ id }) => id)];
  expect(entries.map(({ id }) => id).sort()).toEqual(ids.sort());
  for (const { id, path } of entries) {
    const [folder, anchor] = path.replace(BASE_PATH, "").split("#");
    const rows = built(`${folder}index.html`).split(`<tr id="${anchor}">`).slice(1);
    expect(rows, path).toHaveLength(1);
    expect(rows[0].split("</td>")[0], path).toContain(`<code>${id}</code>`);
  }
});

test("a quick Enter opens the hit for what is typed now", async ({ page }) => {
  await open(page, "docs/");
  await searchFor(page, "invalid-json");
  await expect(page.locator("#search li b").first()).toHaveText("invalid-json");
  await page.getByLabel("Search the site").evaluate((field) => {
    field.value = "full-path";
    field.dispatchEvent(new Event("input"));
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  });
  await expect(page).toHaveURL(/gaps\/#gap-full-path$/);
});
