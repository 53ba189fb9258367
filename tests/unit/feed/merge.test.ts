import { describe, expect, test } from "vitest";
import { changesOn } from "../../../src/feed/client/changes.ts";
import { mergeCatalogues } from "../../../src/feed/client/merge.ts";
import { newsBetween } from "../../../src/feed/client/news.ts";
import { readableFeed } from "../../../src/feed/client/readable.ts";
import { resolve } from "../../../src/resolver/resolve.ts";
import { advisoryOn, FED, gateCatalogue, gateRecipe } from "../../support/feed.ts";

const leaky = { strips: { spellings: "fff" } };
const own = gateRecipe("own", leaky);
const better = gateRecipe("better");
const withOption = (name, runtime) => gateRecipe(name, { ...leaky, config: { runtime } });

/** The package's catalogue, measured up to 9.0.1 unless told otherwise. */
function packaged(recipes = [own], { measured = FED.slice(0, 2), ...fields } = {}) {
  const cut = (_, value) => (/^[hf]{3}$/.test(value) ? value.slice(0, measured.length) : value);
  return gateCatalogue(JSON.parse(JSON.stringify(recipes), cut), {
    date: "2050-01-01",
    measured,
    ...fields,
  });
}

const merge = (feed, builtIn = packaged(), taken = null) =>
  mergeCatalogues(builtIn, readableFeed(feed, builtIn), taken);

const answer = ({ catalogue }, version = "9.0.2") =>
  resolve(catalogue, { platform: "claude-code", version }).choices[0];

test("a newer feed answers, with its evidence", () => {
  const merged = merge(gateCatalogue([own, better]));
  expect(merged.bases).toEqual({ "claude-code": "feed" });
  expect(answer(merged)).toMatchObject({ recipe: better.id, evidence: "tested" });
});

test("a platform that is not taken, or not in the feed, is left as it was", () => {
  const feed = gateCatalogue([better], { advisories: [advisoryOn("own", { withdraws: true })] });
  const [notTaken, missing] = [
    merge(feed, packaged(), ["other"]),
    merge({ ...feed, platforms: [] }),
  ];
  expect([notTaken.catalogue, missing.catalogue]).toEqual([packaged(), packaged()]);
  expect([notTaken.bases, missing.bases].flatMap(Object.values)).toEqual([
    "not-taken",
    "not-in-feed",
  ]);
});

describe("what needs a newer client", () => {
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
    expect(answer(merged)).toMatchObject({ recipe: own.id, evidence: "tested" });
  });

  test("is not a runtime option that the package's own recipes use", () => {
    const builtIn = packaged([withOption("own", { pace: "slow" })]);
    const feed = gateCatalogue([
      withOption("a", { pace: "slow" }),
      withOption("b", { pace: "fast" }),
    ]);
    expect(merge(feed, builtIn).skipped).toMatchObject([{ id: "claude-code/b" }]);
  });

  test("is not a recipe that also serves a new kind or scope", () => {
    const wider = gateRecipe("wider", {
      kinds: ["new", "forbid-command"],
      scopes: ["team", "project"],
    });
    expect(answer(merge(gateCatalogue([own, wider]))).recipe).toBe(wider.id);
  });

  test("leaves the package's form of a recipe in place, with only its own evidence", () => {
    const rewritten = gateRecipe("own", { command: "{{moon}}" });
    const merged = merge(gateCatalogue([rewritten]));
    expect(answer(merged)).toMatchObject({ config: own.config, evidence: "untested" });
    expect(answer(merged, "9.0.1").evidence).toBe("tested");
    expect(answer(merge(gateCatalogue([{ ...rewritten, withdrawn: "No." }]))).recipe).toBeNull();
  });

  test("does not include entries that are rubbish", () => {
    const feed = gateCatalogue([null, 7, own], { advisories: ["x"] });
    expect(answer(merge({ ...feed, kinds: [{}, ...feed.kinds] })).recipe).toBe(own.id);
  });
});

describe("evidence from another runtime", () => {
  const newer = (recipes, fields) =>
    merge(gateCatalogue(recipes, { runtimeRevision: 2, ...fields }));

  test("never says tested, while the package's own still does", () => {
    const merged = newer([own, better]);
    expect(answer(merged)).toMatchObject({ recipe: own.id, evidence: "untested" });
    expect(answer(merged, "9.0.1").evidence).toBe("tested");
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
      expect(answer(merged).recipe).toBeNull();
    }
  });

  test("does not count when it is the package's runtime that is newer", () => {
    const merged = merge(gateCatalogue([better]), packaged([], { runtimeRevision: 2 }));
    expect(answer(merged, "9.0.1")).toMatchObject({ recipe: better.id, evidence: "untested" });
  });
});

describe("a feed older than the package", () => {
  const builtIn = packaged([own], { measured: FED });
  const older = (recipes, fields) =>
    merge(gateCatalogue(recipes, { date: "2040-01-01", measured: ["9.0.1"], ...fields }), builtIn);

  test("yields to the package's evidence, also if only its releases are behind", () => {
    for (const merged of [older([own]), older([own], { date: "2099-01-01" })]) {
      expect(merged.bases).toEqual({ "claude-code": "older-feed" });
      expect(answer(merged).evidence).toBe("tested");
    }
  });

  test("keeps its own recipes, with each result on the release that it was made for", () => {
    const merged = older([better]);
    expect(FED.map((version) => answer(merged, version))).toMatchObject([
      { recipe: own.id, evidence: "tested" },
      { recipe: better.id, evidence: "tested" },
      { recipe: better.id, evidence: "untested" },
    ]);
  });

  test("holds its withdrawals only against a recipe that has not been rewritten", () => {
    const advisories = [advisoryOn("own", { withdraws: true })];
    const earlierForm = gateRecipe("own", { command: "{{hook}} tool", withdrawn: "No." });
    expect(answer(older([own], { advisories })).recipe).toBeNull();
    expect(answer(older([{ ...own, withdrawn: "No." }])).recipe).toBeNull();
    expect(answer(older([earlierForm], { advisories })).recipe).toBe(own.id);
  });
});

describe("an update's report", () => {
  const target = { platform: "claude-code", version: "9.0.1" };
  const changes = (before, after, installed = []) =>
    changesOn({ target, installed }, undefined, {
      before: gateCatalogue(before),
      after: gateCatalogue(after),
    });

  test("tells a better answer from a weaker one, and from none", () => {
    expect(changes([own], [own, better])).toMatchObject([
      { to: { recipe: better.id }, weaker: false },
    ]);
    expect(changes([own, better], [own])).toMatchObject([{ to: { recipe: own.id }, weaker: true }]);
    expect(changes([own], [own])).toEqual([]);
  });

  test("tells of a new command under an old name", () => {
    const rewritten = gateRecipe("better", { command: "{{hook}} tool" });
    expect(changes([better], [rewritten])).toMatchObject([{ configChanged: true }]);
  });

  test("goes on telling of a change until it is installed", () => {
    const installed = [answer({ catalogue: gateCatalogue([own]) })];
    expect(changes([better], [better], installed)).toMatchObject([{ from: { recipe: own.id } }]);
  });

  test("lists releases, recipes, withdrawals and advisories", () => {
    const advisories = [advisoryOn("better")];
    const after = gateCatalogue([{ ...own, withdrawn: "No." }, better], { advisories });
    expect(newsBetween(packaged(), after)).toEqual({
      releases: [{ platform: "claude-code", measured: ["9.0.2"] }],
      added: [better.id],
      changed: [],
      withdrawn: [{ recipe: own.id, reason: "No." }],
      advisories,
    });
  });
});
