import { describe, expect, test } from "vitest";
import { findRuleChanges } from "../../../src/feed/client/changes.ts";
import { mergeCatalogues } from "../../../src/feed/client/merge.ts";
import { diffCatalogues } from "../../../src/feed/client/news.ts";
import { parseFeedCatalogue } from "../../../src/feed/client/readable.ts";
import { resolve } from "../../../src/resolver/resolve.ts";
import { advisoryOn, FED, gateCatalogue, gateRecipe } from "../../support/feed.ts";

const leaky = { strips: { spellings: "fff" } };
const own = gateRecipe("own", leaky);
const better = gateRecipe("better");
const withOption = (name, runtime) => gateRecipe(name, { ...leaky, config: { runtime } });

/** The built-in catalogue, measured up to 9.0.1 by default. */
function builtInCatalogue(recipes = [own], { measured = FED.slice(0, 2), ...fields } = {}) {
  const cut = (_, value) => (/^[hf]{3}$/.test(value) ? value.slice(0, measured.length) : value);
  return gateCatalogue(JSON.parse(JSON.stringify(recipes), cut), {
    date: "2050-01-01",
    measured,
    ...fields,
  });
}

const merge = (feed, builtIn = builtInCatalogue(), subscribed = null) =>
  mergeCatalogues(builtIn, parseFeedCatalogue(feed, builtIn), subscribed);

const choose = ({ catalogue }, version = "9.0.2") =>
  resolve(catalogue, { platform: "claude-code", version }).choices[0];

test("a newer feed is used, with its evidence", () => {
  const merged = merge(gateCatalogue([own, better]));
  expect(merged.bases).toEqual({ "claude-code": "feed" });
  expect(choose(merged)).toMatchObject({ recipe: better.id, evidence: "tested" });
});

test("a platform that is not subscribed to, or not in the feed, is left as it was", () => {
  const feed = gateCatalogue([better], { advisories: [advisoryOn("own", { withdraws: true })] });
  const [notTaken, missing] = [
    merge(feed, builtInCatalogue(), ["other"]),
    merge({ ...feed, platforms: [] }),
  ];
  expect([notTaken.catalogue, missing.catalogue]).toEqual([builtInCatalogue(), builtInCatalogue()]);
  expect([notTaken.bases, missing.bases].flatMap(Object.values)).toEqual([
    "not-taken",
    "not-in-feed",
  ]);
});

describe("an entry that needs a newer client", () => {
  test.each([
    [{ kinds: ["forbid-dreams"] }, 'it has the unknown value "forbid-dreams" in kinds[0]'],
    [{ platform: "other" }, 'its platform "other" is unknown'],
    [{ needs: "more" }, 'it has the unknown field "needs"'],
    [{ config: { scripts: {} } }, 'it has the unknown field "config.scripts"'],
    [{ costs: ["root"] }, 'it has the unknown value "root" in costs[0]'],
    [{ command: "{{hook}} tool {{moon}}" }, "it uses the unknown placeholder {{moon}}"],
    [{ command: "{{hook}} tool-result" }, 'it uses the unknown job "tool-result"'],
    [{ config: { runtime: { pace: "fast" } } }, 'it uses the unknown runtime option "pace: fast"'],
  ])("is skipped alone, with the reason: %j", (fields, reason) => {
    const merged = merge(gateCatalogue([own, gateRecipe("new", fields)]));
    expect(merged.skipped).toMatchObject([{ id: "claude-code/new", reason }]);
    expect(choose(merged)).toMatchObject({ recipe: own.id, evidence: "tested" });
  });

  test("is accepted if built-in recipes use the same runtime option", () => {
    const builtIn = builtInCatalogue([withOption("own", { pace: "slow" })]);
    const feed = gateCatalogue([
      withOption("a", { pace: "slow" }),
      withOption("b", { pace: "fast" }),
    ]);
    expect(merge(feed, builtIn).skipped).toMatchObject([{ id: "claude-code/b" }]);
  });

  test("is accepted if it only adds a new kind or scope to known ones", () => {
    const wider = gateRecipe("wider", {
      kinds: ["new", "forbid-command"],
      scopes: ["team", "project"],
    });
    expect(choose(merge(gateCatalogue([own, wider]))).recipe).toBe(wider.id);
  });

  test("is replaced by the built-in recipe, with only the built-in evidence", () => {
    const rewritten = gateRecipe("own", { command: "{{moon}}" });
    const merged = merge(gateCatalogue([rewritten]));
    expect(choose(merged)).toMatchObject({ config: own.config, evidence: "untested" });
    expect(choose(merged, "9.0.1").evidence).toBe("tested");
    expect(choose(merge(gateCatalogue([{ ...rewritten, withdrawn: "No." }]))).recipe).toBeNull();
  });

  test("does not affect valid entries, even if it is malformed", () => {
    const feed = gateCatalogue([null, 7, own], { advisories: ["x"] });
    expect(choose(merge({ ...feed, kinds: [{}, ...feed.kinds] })).recipe).toBe(own.id);
  });
});

describe("evidence from another runtime", () => {
  const newer = (recipes, fields) =>
    merge(gateCatalogue(recipes, { runtimeRevision: 2, ...fields }));

  test("never counts as tested, while the built-in evidence still does", () => {
    const merged = newer([own, better]);
    expect(choose(merged)).toMatchObject({ recipe: own.id, evidence: "untested" });
    expect(choose(merged, "9.0.1").evidence).toBe("tested");
    expect(merged.skipped).toMatchObject([
      { id: better.id, reason: "it was made for a newer runtime" },
    ]);
  });

  test("still carries withdrawals, advisories and ranges", () => {
    const advisories = [advisoryOn("own", { withdraws: true })];
    for (const merged of [
      newer([{ ...own, withdrawn: "No." }]),
      newer([own], { advisories }),
      newer([{ ...own, versions: "<9.0.2" }]),
    ]) {
      expect(choose(merged).recipe).toBeNull();
    }
  });

  test("does not count when it is the package's runtime that is newer", () => {
    const merged = merge(gateCatalogue([better]), builtInCatalogue([], { runtimeRevision: 2 }));
    expect(choose(merged, "9.0.1")).toMatchObject({ recipe: better.id, evidence: "untested" });
  });
});

describe("a feed older than the package", () => {
  const builtIn = builtInCatalogue([own], { measured: FED });
  const older = (recipes, fields) =>
    merge(gateCatalogue(recipes, { date: "2040-01-01", measured: ["9.0.1"], ...fields }), builtIn);

  test("is overridden by the built-in evidence, even if only its releases are older", () => {
    for (const merged of [older([own]), older([own], { date: "2099-01-01" })]) {
      expect(merged.bases).toEqual({ "claude-code": "older-feed" });
      expect(choose(merged).evidence).toBe("tested");
    }
  });

  test("keeps its own recipes, with each result on the release that it was made for", () => {
    const merged = older([better]);
    expect(FED.map((version) => choose(merged, version))).toMatchObject([
      { recipe: own.id, evidence: "tested" },
      { recipe: better.id, evidence: "tested" },
      { recipe: better.id, evidence: "untested" },
    ]);
  });

  test("applies its withdrawals only to a recipe that has not been rewritten", () => {
    const advisories = [advisoryOn("own", { withdraws: true })];
    const earlierForm = gateRecipe("own", { command: "{{hook}} tool", withdrawn: "No." });
    expect(choose(older([own], { advisories })).recipe).toBeNull();
    expect(choose(older([{ ...own, withdrawn: "No." }])).recipe).toBeNull();
    expect(choose(older([earlierForm], { advisories })).recipe).toBe(own.id);
  });
});

describe("an update's report", () => {
  const target = { platform: "claude-code", version: "9.0.1" };
  const changes = (before, after, installed = []) =>
    findRuleChanges({ target, installed }, undefined, {
      before: gateCatalogue(before),
      after: gateCatalogue(after),
    });

  test("distinguishes a better choice, a weaker one and no change", () => {
    expect(changes([own], [own, better])).toMatchObject([
      { to: { recipe: better.id }, weaker: false },
    ]);
    expect(changes([own, better], [own])).toMatchObject([{ to: { recipe: own.id }, weaker: true }]);
    expect(changes([own], [own])).toEqual([]);
  });

  test("reports a changed command in the same recipe", () => {
    const rewritten = gateRecipe("better", { command: "{{hook}} tool" });
    expect(changes([better], [rewritten])).toMatchObject([{ configChanged: true }]);
  });

  test("keeps reporting a change until it is installed", () => {
    const installed = [choose({ catalogue: gateCatalogue([own]) })];
    expect(changes([better], [better], installed)).toMatchObject([{ from: { recipe: own.id } }]);
  });

  test("lists releases, recipes, withdrawals and advisories", () => {
    const advisories = [advisoryOn("better")];
    const after = gateCatalogue([{ ...own, withdrawn: "No." }, better], { advisories });
    expect(diffCatalogues(builtInCatalogue(), after)).toEqual({
      releases: [{ platform: "claude-code", measured: ["9.0.2"] }],
      added: [better.id],
      changed: [],
      withdrawn: [{ recipe: own.id, reason: "No." }],
      advisories,
    });
  });
});
