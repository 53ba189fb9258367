import { expect } from "@playwright/test";
import * as fc from "fast-check";
import { SYSTEMS } from "../../src/model/systems.ts";
import { SCOPES } from "../../src/model/vocabulary.ts";
import { catalogue, recipe } from "../support/catalogue.ts";
import { flagsOf, open, serveCatalogue, shippedCatalogue, test } from "./fixtures.ts";

const SEED = 23;
const PAIRS = 16;
const FIELDS = ["recipe", "barrier", "evidence", "costs", "limit", "advisories"];
const LISTS = ["holds", "gaps", "unmeasured"];

/** Half of the versions are among the latest measured ones, where most answers change. */
function randomPairs() {
  const pairs = shippedCatalogue().platforms.map(({ id, releases, measured }) => {
    const version = fc.oneof(
      fc.constantFrom(...releases),
      fc.constantFrom(...releases.slice(-1), ...measured.slice(-20)),
    );
    const scopes = SCOPES.filter((scope) =>
      shippedCatalogue().recipes.some(
        (each) => each.platform === id && each.scopes.includes(scope),
      ),
    );
    const scope = fc.constantFrom("project", ...scopes);
    const pair = {
      platform: fc.constant(id),
      version,
      to: version,
      scope,
      os: fc.constantFrom("linux", ...SYSTEMS),
    };
    return { arbitrary: fc.record(pair), weight: scopes.length };
  });
  return fc.sample(fc.oneof(...pairs), { seed: SEED, numRuns: PAIRS, unbiased: true });
}

function differencesBetween(before, after) {
  return before.flatMap((was, index) => {
    const now = after[index];
    const listOf = (choice, id) => LISTS.find((list) => choice[list].includes(id)) ?? "absent";
    const ids = new Set(LISTS.flatMap((list) => [...was[list], ...now[list]]));
    return [
      ...FIELDS.filter((field) => JSON.stringify(was[field]) !== JSON.stringify(now[field])),
      ...[...ids]
        .filter((id) => listOf(was, id) !== listOf(now, id))
        .map((id) => `${id} ${listOf(was, id)} to ${listOf(now, id)}`),
    ].map((difference) => `${was.kind} ${was.recipe} to ${now.recipe}: ${difference}`);
  });
}

function differencesOn(page) {
  return page.locator(".move :is([data-field], [data-check])").evaluateAll((all) =>
    all.map((each) => {
      const row = each.closest(".move");
      const [was, now] = [...row.querySelectorAll(".choice")].map(
        ({ dataset }) => dataset.recipe || null,
      );
      const { from, to } = each.closest("[data-from]")?.dataset ?? {};
      const difference = each.dataset.field ?? `${each.dataset.check} ${from} to ${to}`;
      return `${row.dataset.kind} ${was} to ${now}: ${difference}`;
    }),
  );
}

test("the page lists exactly the differences between the CLI's two answers", async ({
  page,
  cli,
}) => {
  const longWay = { platform: "claude-code", version: "2.1.88", to: "2.1.358", scope: "project" };
  let pairsThatDiffer = 0;
  for (const pair of [longWay, ...(await randomPairs())]) {
    const [before, after] = [pair.version, pair.to].map(
      (version) => cli(["resolve", ...flagsOf({ ...pair, version })]).targets[0].choices,
    );
    const expected = differencesBetween(before, after).sort();
    await open(page, "upgrade/", pair);
    expect((await differencesOn(page)).sort(), JSON.stringify(pair)).toEqual(expected);
    if (expected.length > 0) pairsThatDiffer++;
  }
  expect(pairsThatDiffer).toBeGreaterThan(PAIRS / 2);
});

test("a gap that closes is a gain, and a loss on the way back", async ({ page }) => {
  await serveCatalogue(page, catalogue([recipe("gate", { timeout: "ffh" })]));
  await open(page, "upgrade/", { version: "1.0.0", to: "1.4.0" });
  await expect(page.locator("[data-group=better] [data-check]")).toHaveText("timeout");
  await expect(page.locator("[data-group=worse] .move")).toHaveCount(0);

  await open(page, "upgrade/", { version: "1.4.0", to: "1.0.0" });
  await expect(page.locator("[data-group=worse] [data-check]")).toHaveText("timeout");
  await expect(page.locator("[data-group=better] .move")).toHaveCount(0);
});

test("a gap that one side was not measured for is listed, and not as a break", async ({ page }) => {
  const gate = recipe("gate", { crash: "hhf" });
  await serveCatalogue(page, catalogue([gate]));
  await open(page, "upgrade/", { version: "1.2.0", to: "1.3.0" });
  await expect(page.locator("[data-group=new-gap]")).toContainText("A gap is assumed");
  await expect(page.locator("[data-group=worse] .move")).toHaveCount(0);

  const older = recipe("older", { crash: "---", spellings: "fff" });
  const later = recipe("later", { crash: "--f", spellings: "--h" }, { versions: ">=1.4.0" });
  await serveCatalogue(page, catalogue([older, later]));
  await open(page, "upgrade/", { version: "1.2.0", to: "1.4.0" });
  await expect(page.locator("[data-group=new-gap]")).toContainText("A gap, not measured before");
  await expect(page.locator("[data-group=worse] .move")).toHaveCount(0);
});

test("a boundary that was not measured on the next release has not broken", async ({ page }) => {
  await open(page, "upgrade/", { version: "2.1.295", to: "2.1.296", scope: "managed" });
  await expect(page.locator("[data-group=worse] h3")).toHaveText("What breaks 0");
  await expect(page.locator("[data-field=barrier]")).toHaveCount(0);

  await open(page, "upgrade/", { version: "2.1.358", to: "2.1.999", scope: "managed" });
  await expect(page.locator("#report h2")).toContainText("2.1.358 to 2.1.999");
  await expect(page.locator("[data-group=worse] h3")).toHaveText("What breaks 0");
  await expect(page.locator("[data-group=other] [data-field=barrier]").first()).toContainText(
    /boundary → setting\.\s+The lab has not run all the checks/,
  );
});

test("an installed recipe that stops working is a break, even with a better one to hand", async ({
  page,
}) => {
  const former = recipe("former", { plain: "hhf", timeout: "fff" }, { versions: "<1.4.0" });
  await serveCatalogue(page, catalogue([former, recipe("later", {}, { versions: ">=1.4.0" })]));
  await open(page, "upgrade/", { version: "1.2.0", to: "1.4.0" });
  const row = page.locator("[data-group=worse] .move");
  await expect(row).toContainText("the former recipe: its range (<1.4.0) leaves out 1.4.0.");
  await expect(row).toContainText("Run abp-recipes install");
});

test("each side's links open on that side's version, after a reload too", async ({ page }) => {
  await open(page, "upgrade/");
  await page.getByLabel("From", { exact: true }).fill("2.1.88");
  await page.getByLabel("To", { exact: true }).fill("2.1.358");
  await expect(page.locator("#report h2")).toContainText("2.1.88 to 2.1.358");
  await page.reload();
  await expect(page.locator("#report h2")).toContainText("2.1.88 to 2.1.358");

  const row = page.locator("[data-group=better] [data-kind=forbid-command]");
  const versions = await row
    .locator("a")
    .evaluateAll((links) => links.map(({ search }) => new URLSearchParams(search).get("version")));
  expect(versions.filter((version) => version !== "2.1.358")).toEqual(["2.1.88"]);
  await row.locator(".choice a").last().click();
  await expect(page.locator("#verdict")).toContainText("2.1.358The best recipe for");
});

test("the page never opens on a version against itself", async ({ page }) => {
  const { platforms } = shippedCatalogue();
  const arrivals = [
    {},
    { version: "latest" },
    ...platforms.map(({ id, measured }) => ({ platform: id, version: measured.at(-1) })),
  ];
  for (const selection of arrivals) {
    await open(page, "upgrade/", selection);
    const [from, to] = await page.locator("#report h2 .version").allTextContents();
    expect(from, JSON.stringify(selection)).not.toBe(to);
  }
});
