import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { open, serveCatalogue, shippedCatalogue, test } from "./fixtures.ts";

const MEASURED = 120;
const RECIPES = 45;

/**
 * A made-up catalogue that is larger than the real one. Its results are scattered, so they compress
 * worse than real ones do. It exists only in memory.
 */
function grown(real) {
  const [first] = real.platforms;
  const own = real.recipes.filter(({ platform }) => platform === first.id);
  const measured = first.releases.slice(-MEASURED * 3).filter((_, index) => index % 3 === 2);
  const stripFor = (name) => {
    const [start, end, sparseness] = createHash("sha256").update(name).digest();
    const letterAt = (index) => (index < start % 40 || index === end % 128 ? "f" : "h");
    return measured.map((_, index) => (index % (1 + (sparseness % 6)) ? "-" : letterAt(index)));
  };
  const mapValues = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
  const added = Array.from({ length: RECIPES }, (_, index) => {
    const recipe = own[index % own.length];
    const results = mapValues(recipe.results, (kinds, scope) =>
      mapValues(kinds, (checks) =>
        mapValues(checks, (_, check) => stripFor(`${index} ${scope} ${check}`).join("")),
      ),
    );
    return { ...recipe, id: `${recipe.id}-${index}`, results };
  });
  return {
    ...real,
    platforms: [{ ...first, measured }, ...real.platforms.slice(1)],
    recipes: [...added, ...real.recipes.filter((recipe) => !own.includes(recipe))],
  };
}

/** The gzipped kilobytes of all that the home page loads. Inline scripts count as scripts too. */
async function weighHome(page) {
  const responses = [];
  page.on("response", (response) => responses.push(response));
  await open(page, "./");
  await page.evaluate(() => document.fonts.ready);
  const kilobytes = (bytes) => gzipSync(bytes).length / 1000;
  const inline = await page.locator("script:not([src])").allTextContents();
  const weight = { scripts: kilobytes(inline.join("")), all: 0 };
  for (const response of responses) {
    const size = kilobytes(await response.body());
    weight.all += size;
    if (response.request().resourceType() === "script") weight.scripts += size;
  }
  expect(responses.map((response) => response.url()).join()).toMatch(/packed-\w+\.json/);
  return weight;
}

for (const size of ["real", "grown"]) {
  test(`the home page keeps its budget with the ${size} catalogue`, async ({ page }) => {
    if (size === "grown") await serveCatalogue(page, grown(shippedCatalogue()));
    const { scripts, all } = await weighHome(page);
    console.log(`Home, ${size}: ${scripts.toFixed(1)} KB of scripts, ${all.toFixed(1)} KB in all`);
    expect(scripts).toBeLessThanOrEqual(60);
    expect(all).toBeLessThanOrEqual(150);
  });
}
