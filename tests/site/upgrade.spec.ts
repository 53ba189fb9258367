import { expect } from "@playwright/test";
import { catalogue, recipe } from "../support/catalogue.ts";
import { flagsOf, open, serveCatalogue, shippedCatalogue, test } from "./fixtures.ts";

test("both sides of an upgrade agree with resolve --json", async ({ page, cli }) => {
  const [{ id, measured, releases }] = shippedCatalogue().platforms;
  const versions = [releases[Math.floor(releases.length / 3)], measured.at(-1)];
  await open(page, "upgrade/");
  await page.getByLabel("From", { exact: true }).fill(versions[0]);
  await page.getByLabel("To", { exact: true }).fill(versions[1]);
  await expect(page.locator("#report h2")).toContainText(versions.join(" to "));
  await page.reload();
  await expect(page.locator("#report h2")).toContainText(versions.join(" to "));

  const [before, after] = versions.map(
    (version) => cli(["resolve", ...flagsOf({ platform: id, version })]).targets[0].choices,
  );
  const rows = await page.locator(".move").evaluateAll((all) =>
    all.map((row) => [
      row.dataset.kind,
      {
        recipes: [...row.querySelectorAll(".choice")].map(({ dataset }) => dataset.recipe || null),
        closed: [...row.querySelectorAll("[data-closed] a")].map((link) => link.textContent),
        opened: [...row.querySelectorAll("[data-opened] a")].map((link) => link.textContent),
      },
    ]),
  );
  const expected = before.map((was, index) => [
    was.kind,
    {
      recipes: [was.recipe, after[index].recipe],
      closed: was.gaps.filter((gap) => after[index].holds.includes(gap)),
      opened: was.holds.filter((check) => after[index].gaps.includes(check)),
    },
  ]);
  expect(Object.fromEntries(rows)).toEqual(Object.fromEntries(expected));
});

test("a gap that closes is a gain, and a loss on the way back", async ({ page }) => {
  await serveCatalogue(page, catalogue([recipe("gate", { timeout: "ffh" })]));
  await open(page, "upgrade/", { version: "1.0.0", to: "1.4.0" });
  await expect(page.locator("[data-group=better] [data-closed]")).toHaveText("timeout");
  await expect(page.locator("[data-group=worse] .move")).toHaveCount(0);

  await open(page, "upgrade/", { version: "1.4.0", to: "1.0.0" });
  await expect(page.locator("[data-group=worse] [data-opened]")).toHaveText("timeout");
  await expect(page.locator("[data-group=better] .move")).toHaveCount(0);
});

test("an installed recipe that stops working is a break, even with a better one to hand", async ({
  page,
}) => {
  const former = recipe("former", { plain: "hhf", timeout: "fff" }, { versions: "<1.4.0" });
  await serveCatalogue(page, catalogue([former, recipe("later", {}, { versions: ">=1.4.0" })]));
  await open(page, "upgrade/", { version: "1.2.0", to: "1.4.0" });
  const row = page.locator("[data-group=worse] .move");
  await expect(row).toContainText("The former recipe breaks: its range (<1.4.0) leaves out 1.4.0.");
  await expect(row).toContainText("Run abp-recipes install");
});
