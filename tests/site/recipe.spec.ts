import { expect } from "@playwright/test";
import { currentResult } from "../../src/lab/catalogue/current-result.ts";
import { readAllEvidence } from "../../src/lab/catalogue/evidence.ts";
import { examItems } from "../../src/lab/catalogue/exam.ts";
import { drawn, flagsOf, open, shippedCatalogue, stepArguments, test } from "./fixtures.ts";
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
  const gaps = await page.locator("#verdict [data-gaps] a").allTextContents();
  expect(gaps.sort()).toEqual(choice.gaps.toSorted());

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
  await expect(stepArguments(page, "install")).toHaveText(/^install --claude \S+ --scope user$/);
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

test("a range reaches the install line, and picks the file that its oldest release reads", async ({
  page,
}) => {
  await open(page, "recipes/claude-code/managed-gate/", { version: ">=2.1.200", scope: "managed" });
  await expect(stepArguments(page, "install")).toHaveText(
    'install --claude ">=2.1.200" --scope managed',
  );
  const file = page.locator("#config figcaption span:visible");
  await expect(file).toHaveText(/managed-settings\.d\//);
  await page.getByLabel("Version or range").fill(">=2.1.50");
  await expect(file).toHaveText(/managed-settings\.json$/);
});

test("the system changes the config, the label and the limits", async ({ page, cli }) => {
  const selection = { platform: "claude-code", version: "latest", scope: "managed", os: "macos" };
  const resolved = (picked) =>
    cli(["resolve", "--kind", "forbid-command", ...flagsOf(picked)]).targets[0].choices[0];
  const onMac = resolved(selection);
  await open(page, `recipes/${onMac.recipe}/`, selection);
  await expect(page.locator("#config figcaption span:visible")).toHaveText(/^\/Library\//);
  const config = await page.locator("#config pre:visible").textContent();
  expect(JSON.parse(config)).toEqual(onMac.config.settings);
  await expect(page.locator("#verdict .label")).toHaveText(onMac.evidence);

  const onWindows = resolved({ ...selection, scope: "project", os: "windows" });
  await open(page, `recipes/${onWindows.recipe}/`);
  await page.getByLabel("System").selectOption("windows");
  await expect(page.locator("[data-limit]")).toContainText(onWindows.limit);
  const failed = await page
    .locator("[data-reading]:has([data-state=failed])")
    .evaluateAll((slots) => slots.map(({ dataset }) => dataset.reading));
  expect(failed).toEqual(onWindows.gaps);
});

test("in a range, a check that some releases lack is not called unrun", async ({ page }) => {
  await open(page, "recipes/claude-code/gate/", { version: ">=2.1.200" });
  await expect(page.locator("#verdict .unknown")).toContainText("on some of these releases");
  const readings = page.locator(".reading[data-state=unmeasured]");
  expect(new Set(await readings.allTextContents())).toEqual(new Set(["run on some releases"]));
});

test("the recipe that the home page gives a range is not refused on its own page", async ({
  page,
}) => {
  await open(page, "./", { version: ">=2.1.285" });
  await page.locator("[data-kind=forbid-command] .go").click();
  await expect(page.locator("#verdict")).toContainText(">=2.1.285The best recipe for");
  await expect(page.locator("#install")).toContainText("Here that is this one.");
});

test("a project-only recipe says that it cannot be used at managed scope", async ({ page }) => {
  const { id } = shippedCatalogue().recipes.find(({ scopes }) => scopes.join() === "project");
  await open(page, `recipes/${id}/`, { scope: "managed" });
  await expect(page.getByLabel("Scope")).toHaveValue("managed");
  await expect(page.locator("[data-unfit]")).toContainText(
    "It cannot be used at managed scope, only at project scope.",
  );
  await expect(page.locator("#verdict")).not.toContainText("The best recipe for");
  await expect(page.locator("#use")).toBeHidden();
});

test("a record that was closed opens again from the same link", async ({ page }) => {
  await open(page, "recipes/claude-code/gate/");
  const link = page.locator("#verdict [data-gaps] a").first();
  const check = page.locator(await link.getAttribute("href"));
  await link.click();
  await check.locator("summary").click();
  await expect(check.locator(".record")).toBeHidden();
  await link.click();
  await expect(check.locator(".record")).toBeInViewport();
});

test("a recipe shows no barrier and no install steps on a release outside its range", async ({
  page,
}) => {
  await open(page, "recipes/claude-code/strict-gate/", { version: "2.0.0" });
  await expect(page.locator("#verdict")).toContainText("Do not use it on this release");
  await expect(page.locator("#verdict .barrier")).toHaveCount(0);
  await expect(page.locator("#use")).toBeHidden();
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
