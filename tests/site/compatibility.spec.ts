import { expect } from "@playwright/test";
import { covers } from "../../src/resolver/versions.ts";
import { drawn, open, PHONE, serveCatalogue, shippedCatalogue, test } from "./fixtures.ts";

test("the compatibility page folds every release of every recipe into runs", async ({ page }) => {
  const { platforms, recipes } = shippedCatalogue();
  for (const { id, releases, behaviours } of platforms) {
    await open(page, "compatibility/", { platform: id });
    await expect(page.locator(`.tabs [aria-current][data-platform=${id}]`)).toBeVisible();
    await drawn(page);
    const rows = await page.locator(".row[data-recipe]").evaluateAll((all) =>
      all.map((row) => ({
        id: row.dataset.recipe,
        runs: [...row.querySelector("[data-scope]").querySelectorAll(".runs li")].map(
          ({ dataset }) => ({ ...dataset }),
        ),
      })),
    );
    const own = recipes.filter(({ platform }) => platform === id);
    expect(rows.map((row) => row.id)).toEqual(own.map((recipe) => recipe.id));
    for (const [index, { runs }] of rows.entries()) {
      const outcomes = runs.flatMap((run) => Array(Number(run.releases)).fill(run.outcome));
      expect(outcomes).toHaveLength(releases.length);
      // Runs part only where the outcome changes, or at an edge of the recipe's range.
      const keys = releases.map((each, at) => outcomes[at] + covers(own[index].versions, each));
      expect(runs).toHaveLength(keys.filter((key, at) => key !== keys[at - 1]).length);
    }
    await expect(page.locator("#behaviours .row")).toHaveCount(behaviours.length);
  }
});

test("the visitor's release is marked, and one click from its evidence", async ({ page }) => {
  const [{ releases }] = shippedCatalogue().platforms;
  await open(page, "compatibility/");
  await page.getByLabel("Version or range").fill("2.1.295");
  await page.getByLabel("Scope").selectOption("user");
  const row = page.locator("[data-recipe='claude-code/gate']");
  await expect(row.locator(".standing")).toHaveText("held on 2.1.295");
  const left = await row.locator(".here:visible").evaluate(({ style }) => style.left);
  expect(Number.parseFloat(left)).toBeCloseTo(
    (100 * releases.indexOf("2.1.295")) / releases.length,
  );
  await expect(page.locator(".releases [aria-current] summary b")).toHaveText(["2.1.295"]);

  await row.locator(".standing a").click();
  await expect(page.locator("#verdict h2")).toHaveText("On Claude Code 2.1.295");
  await expect(page.getByLabel("Scope")).toHaveValue("user");
  await expect(page.getByRole("heading", { name: "Check by check" })).toBeInViewport();
});

test("a recipe that is measured for some of its kinds says for how many", async ({ page }) => {
  const catalogue = shippedCatalogue();
  const { kinds, results } = catalogue.recipes.find(({ id }) => id === "claude-code/gate");
  results.project["protect-branch"] = {};
  await serveCatalogue(page, catalogue);
  await open(page, "compatibility/", { version: "2.1.295" });
  await expect(page.locator("[data-recipe='claude-code/gate'] .standing")).toHaveText(
    `held on 2.1.295, for ${kinds.length - 1} of its ${kinds.length} kinds`,
  );
});

test("a change names its scope, and links to the run on its own release", async ({ page }) => {
  await open(page, "compatibility/", { version: "2.1.100" });
  const release = page.locator(".releases details", { hasText: "at managed scope" }).first();
  const version = await release.locator("summary b").textContent();
  await release.locator("summary").click();
  const change = release.locator("[data-direction]", { hasText: "at managed scope" }).first();
  const opens = (await change.getAttribute("data-direction")) === "worse";
  await change.locator("[data-check]").first().click();

  await expect(page.locator("#verdict h2")).toHaveText(`On Claude Code ${version}`);
  await expect(page.getByLabel("Scope")).toHaveValue("managed");
  await expect(page.locator(".check[open] .reading")).toHaveText(opens ? "gap" : "held");
});

test("on a phone it takes at most eight screens", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page, "compatibility/");
  const height = await page.evaluate(() => document.documentElement.scrollHeight);
  expect(height / PHONE.height).toBeLessThanOrEqual(8);
});
