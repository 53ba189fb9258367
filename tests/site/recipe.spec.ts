import { expect } from "@playwright/test";
import { currentResult } from "../../src/lab/catalogue/compile.ts";
import { readAllEvidence } from "../../src/lab/catalogue/evidence.ts";
import { examItems } from "../../src/lab/catalogue/exam.ts";
import { covers } from "../../src/resolver/versions.ts";
import { drawn, flagsOf, open, shippedCatalogue, test } from "./fixtures.ts";
import { ROOT } from "./site-under-test.ts";

const recipeNamed = (name) => shippedCatalogue().recipes.find(({ id }) => id === name);

test("by keyboard alone, a version and a worry lead to the CLI's own config", async ({
  page,
  context,
  cli,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const tabTo = async (locator) => {
    const hasFocus = () => locator.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 120 && !(await hasFocus()); presses++) {
      await page.keyboard.press("Tab");
    }
    await expect(locator).toBeFocused();
  };
  const [{ id, releases }] = shippedCatalogue().platforms;
  const selection = { platform: id, version: releases.at(-2) };
  const kind = "protect-path";
  const [choice] = cli(["resolve", "--kind", kind, ...flagsOf(selection)]).targets[0].choices;

  await open(page, "./");
  await tabTo(page.getByRole("link", { name: "Skip to the content" }));
  await page.keyboard.press("Enter");
  await tabTo(page.getByLabel("Version or range"));
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type(selection.version);
  await expect(page.locator("#best h2")).toContainText(selection.version);
  await tabTo(page.locator(`[data-kind=${kind}] .go`));
  await page.keyboard.press("Enter");
  await page.waitForURL(/recipes\//);
  await drawn(page);

  await expect(page.locator("#verdict h2")).toContainText(selection.version);
  await expect(page.locator("#verdict .barrier")).toHaveText(choice.barrier);
  await expect(page.locator("#verdict .label")).toHaveText(choice.evidence);
  await expect(page.locator("#verdict [data-gaps] a")).toHaveText(choice.gaps);

  const copy = page.locator("#config .copy:visible").first();
  await tabTo(copy);
  await page.keyboard.press("Enter");
  await expect(copy).toHaveText("Copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(JSON.parse(copied)).toEqual(choice.config.settings);
});

test("only a config that calls our runtime says that pasting is not enough", async ({ page }) => {
  await open(page, "recipes/claude-code/gate/");
  await expect(page.locator("#config")).toContainText("Pasting this alone is not enough.");
  await open(page, "recipes/claude-code/deny-command/");
  await expect(page.locator("#config")).toContainText("This needs no runtime of ours");
});

test("the scope changes the config, the install command and the checks", async ({ page, cli }) => {
  const selection = { platform: "claude-code", version: "latest", scope: "user" };
  const shown = cli(["show", "claude-code/gate", ...flagsOf(selection)]);
  await open(page, "recipes/claude-code/gate/", selection);

  await expect(page.locator("#config figcaption span:visible")).toHaveText(/^~\//);
  const config = await page.locator("#config pre:visible").textContent();
  expect(JSON.parse(config)).toEqual(shown.config.settings);
  await expect(page.locator("#install pre:visible").last()).toHaveText(
    "abp-recipes install --scope user",
  );
  const readings = await page.locator("[data-reading]").evaluateAll((slots) =>
    slots.map(({ dataset, firstElementChild: mark }) => ({
      id: dataset.reading,
      state: mark.dataset.state,
      label: mark.dataset.seen,
    })),
  );
  expect(readings).toEqual(
    shown.checks.map(({ id, standing, label }) => ({ id, state: standing, label })),
  );
});

test("the rule that a recipe's page offers resolves to that recipe", async ({ page, cli }) => {
  await open(page, "recipes/claude-code/mod/protect-path/");
  const [, rule, command] = await page.locator("#install pre:visible").allTextContents();
  const flags = command.split(" ").slice(2);
  const { targets } = cli(["resolve", "--claude", "latest", ...flags], { "ABP.md": rule });
  expect(targets[0].choices.at(-1)).toMatchObject({
    kind: "protect-path",
    recipe: "claude-code/mod",
  });
});

test("a recipe shows no barrier on a release outside its range", async ({ page }) => {
  await open(page, "recipes/claude-code/strict-gate/", { version: "2.0.0" });
  await expect(page.locator("#verdict")).toContainText("Do not use it on this release");
  await expect(page.locator("#verdict .barrier")).toHaveCount(0);
  await expect(page.locator(".reading[data-state=held][data-seen=untested]")).toHaveCount(0);
});

test("a link to a check opens what it did and all that the lab saw", async ({ page }) => {
  const item = examItems(recipeNamed("claude-code/deny-command")).find(
    ({ check }) => check.id === "wrappers",
  );
  await open(page, "recipes/claude-code/deny-command/#check-wrappers");
  const record = page.locator("#check-wrappers .record");
  await expect(record).toBeVisible();

  const replies = item.check.trial.steps.flatMap((step) => step.replies);
  const own = replies.find(({ mark }) => mark === "forbid-command-wrappers");
  await expect(record.locator(".lines").first().locator("code").last()).toHaveText(own.shell);

  const results = readAllEvidence(ROOT, "claude-code").flatMap(
    (evidence) => currentResult(item, evidence) ?? [],
  );
  expect(results).not.toEqual([]);
  const saw = record.locator(`[data-scope=${item.scope}]`);
  for (const result of results) await expect(saw).toContainText(result.saw ?? result.outcome);
});

test("the compatibility page folds every release of every recipe into runs", async ({ page }) => {
  const { platforms, recipes } = shippedCatalogue();
  for (const { id, releases, behaviours } of platforms) {
    await open(page, "compatibility/", { platform: id });
    await expect(page.locator(`.tabs [aria-current][data-platform=${id}]`)).toBeVisible();
    await page.waitForLoadState();
    const rows = await page.locator(".row[data-recipe]").evaluateAll((all) =>
      all.map((row) => ({
        id: row.dataset.recipe,
        runs: [...row.querySelectorAll(".runs li")].map(({ dataset }) => ({ ...dataset })),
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
