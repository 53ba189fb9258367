import { expect } from "@playwright/test";
import { findGap } from "../../src/model/gaps.ts";
import { PLATFORM_IDS } from "../../src/model/ids.ts";
import { catalogue, recipe } from "../support/catalogue.ts";
import {
  answersIn,
  answersOn,
  drawn,
  flagsOf,
  open,
  serveCatalogue,
  shippedCatalogue,
  stepArguments,
  test,
} from "./fixtures.ts";

/** Old, new, measured, in between, unknown and a fleet; in each scope, with and without consent. */
function spreadOf({ id, releases, measured }) {
  const at = (list, share) => list[Math.floor((list.length - 1) * share)] ?? "latest";
  const between = releases.filter((release) => !measured.includes(release));
  return [
    { version: at(releases, 0) },
    { version: at(measured, 0.3), scope: "user" },
    { version: at(between, 0.5), os: "macos" },
    { version: at(between, 0.95), scope: "managed" },
    { version: at(measured, 1), scope: "managed" },
    { version: at(measured, 1), allow: "mods,sandbox" },
    { version: at(measured, 1), os: "windows" },
    { version: "99.0.0" },
    { version: `>=${at(releases, 0.7)}` },
  ].map((selection) => ({ platform: id, ...selection }));
}

for (const id of PLATFORM_IDS) {
  test(`the home page agrees with resolve --json on a spread of ${id} versions`, async ({
    page,
    cli,
  }) => {
    const platform = shippedCatalogue().platforms.find((each) => each.id === id);
    for (const selection of spreadOf(platform)) {
      await open(page, "./", selection);
      const expected = answersIn(cli(["resolve", ...flagsOf(selection)]));
      expect(await answersOn(page), JSON.stringify(selection)).toEqual(expected);
    }
  });
}

test("a choice goes into the address, follows the visitor and survives a reload", async ({
  page,
  cli,
}) => {
  const [{ id, name, releases }] = shippedCatalogue().platforms;
  const selection = { platform: id, version: releases.at(-9), scope: "user" };
  await open(page, "./");
  await page.getByLabel("Version or range").fill(selection.version);
  await page.getByLabel("Scope").selectOption("user");
  const resolved = cli(["resolve", ...flagsOf(selection)]);
  await expect.poll(() => answersOn(page)).toEqual(answersIn(resolved));
  expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual(selection);

  await page.getByRole("navigation", { name: "Site" }).getByText("Kinds").click();
  await drawn(page);
  await page.locator("a[href*='kinds/forbid-command/']").click();
  await page.waitForURL(/forbid-command/);
  await page.reload();
  await drawn(page);
  const best = resolved.targets[0].choices.find(({ kind }) => kind === "forbid-command");
  await expect(page.locator("#recipes h2")).toHaveText(`Recipes on ${name} ${selection.version}`);
  await expect(page.locator("th.best")).toHaveAttribute("data-recipe", best.recipe);
  await expect(page.locator("th.best .tally")).toContainText(
    new RegExp(`^${best.gaps.length} gap`),
  );
});

test("picking another CLI starts from its newest measured release", async ({ page }) => {
  await open(page, "./", { version: "0.0.1" });
  const { id, name, measured, releases } = shippedCatalogue().platforms.at(-1);
  await page.getByLabel("CLI", { exact: true }).selectOption(id);
  const newest = measured.at(-1) ?? releases.at(-1);
  await expect(page.locator("#best h2")).toHaveText(`Best on ${name} ${newest}`);
});

test("text that is no version is explained as text, and gets no answer", async ({ page }) => {
  await open(page, "./", { version: "<img src=x>" });
  await expect(page.getByRole("alert")).toContainText('"<img src=x>" is not a version of');
  await expect(page.locator("#best")).toBeHidden();

  await page.getByLabel("Version or range").fill("v2.1.100 (Claude Code)");
  await expect(page.getByRole("heading", { name: "Best on Claude Code 2.1.100" })).toBeVisible();
  await expect(page.locator("#picker-problem")).toBeEmpty();
});

test("tested, inferred and untested differ in word and in shape", async ({ page }) => {
  await serveCatalogue(page, catalogue([recipe("gate", { timeout: "fff", crash: "---" })]));
  const looks = new Set();
  for (const [version, label] of [
    ["1.2.0", "tested"],
    ["1.3.0", "inferred"],
    ["2.0.0", "untested"],
  ]) {
    await open(page, "./", { version });
    await expect(page.locator(".answer .label")).toHaveText(label);
    await expect(page.locator(".answer [data-gaps] a")).toHaveText(["timeout"]);
    await expect(page.locator(".answer .unknown")).toHaveText(
      "1 check not measured on this release, so there may be further gaps.",
    );
    await expect(page.locator(".wall")).toContainText(`${label === "tested" ? 4 : 0} of 5`);
    await expect(page.locator(`.wall [data-state=held][data-seen=${label}]`)).toHaveCount(3);
    looks.add(await page.locator(".label").evaluate((mark) => getComputedStyle(mark).borderStyle));
  }
  expect(looks.size).toBe(3);
});

test("the home page starts from a worry, and its lines follow the worries and the picker", async ({
  page,
}) => {
  await open(page, "./", { version: ">=2.1.200", scope: "managed", allow: "sandbox" });
  await expect(page.locator("main h2").first()).toHaveText("What did your agent do?");
  await expect(page.locator("#worries input")).toHaveCount(shippedCatalogue().packs.length + 1);
  await expect(stepArguments(page, "install")).toHaveText(
    'install --claude ">=2.1.200" --scope managed --allow sandbox',
  );
  await expect(stepArguments(page, "verify")).toHaveText("verify --scope managed");

  await page.getByLabel("It force-pushed").uncheck();
  await page.getByLabel("It forgot my rules").check();
  await page.getByLabel("CLI", { exact: true }).selectOption("codex");
  await expect(page.locator("#steps")).toContainText("at managed scope, so there is nothing to");
  await page.getByLabel("Scope").selectOption("user");
  await expect(stepArguments(page, "rule")).toHaveText(["init --from AGENTS.md", "add secrets"]);
  await expect(stepArguments(page, "install")).toHaveText(/^install --codex [\d.]+ --scope user/);
});

test("a version that holds shell syntax reaches no line", async ({ page }) => {
  for (const version of [">=2.1.1 || $(id)", '2.1.1+"x', ">=2.1.1 `id`", "2.1.1 || 2.1.2;id"]) {
    await open(page, "./", { version });
    await expect(page.getByRole("alert"), version).toContainText("is not a version of");
    await expect(page.locator("#steps")).toBeHidden();
  }
});

test("two versions with a hyphen between them are a range", async ({ page, cli }) => {
  const selection = { platform: "claude-code", version: "2.1.200-2.1.300" };
  await open(page, "./", selection);
  await expect(page.locator("#best h2")).toHaveText("Best on Claude Code 2.1.200 - 2.1.300");
  const resolved = cli(["resolve", ...flagsOf(selection)]);
  expect(resolved.targets[0].version).toBe("2.1.200 - 2.1.300");
  expect(await answersOn(page)).toEqual(answersIn(resolved));
});

test("a gap is shown as its sentence and its remedy", async ({ page }) => {
  const { effect, remedy } = findGap("timeout", "forbid-command");
  const words = `${effect} ${remedy}`.replaceAll("`", "");
  for (const path of ["./", "kinds/forbid-command/", "recipes/claude-code/gate/", "playground/"]) {
    await open(page, path, { version: "2.1.294" });
    const gap = page.locator("[data-gaps] li:has([data-check=timeout])").first();
    await expect(gap, path).toContainText(words);
    await expect(page.locator("[data-gaps] [title]")).toHaveCount(0);
  }
});

test("while the catalogue is on its way, no other version's answers are shown", async ({
  page,
}) => {
  const { promise: isReleased, resolve: release } = Promise.withResolvers();
  await page.route("**/packed-*.json", (route) => isReleased.then(() => route.continue()));
  await page.goto("./?version=2.1.100", { waitUntil: "domcontentloaded" });
  await expect(page.getByText("Loading the answers")).toBeVisible();
  for (const part of ["#best", "#steps"]) await expect(page.locator(part)).toBeHidden();

  release();
  await expect(page.getByRole("heading", { name: "Best on Claude Code 2.1.100" })).toBeVisible();
  await expect(page.getByText("Loading the answers")).toBeHidden();
});

test("a choice that a page cannot answer is not swapped in silence", async ({ page }) => {
  await open(page, "recipes/claude-code/gate/", { platform: "codex", scope: "team" });
  await expect(page.locator("#picker-notice")).toHaveText(
    "This page has no answer for the platform “codex”. It shows “Claude Code”. This page has no answer for the scope “team”. It shows “One project”.",
  );
});

test.describe("when the catalogue does not load", () => {
  test.use({ toleratesErrors: true });

  test("the page says so, and still names the release that it answers for", async ({ page }) => {
    await page.route("**/packed-*.json", (route) => route.abort());
    await page.goto("./?version=0.0.1");
    await expect(page.getByRole("alert")).toContainText("The catalogue did not load");
    await expect(page.locator("#best h2")).toContainText(
      shippedCatalogue().platforms[0].measured.at(-1),
    );
  });
});
