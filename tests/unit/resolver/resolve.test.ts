import { describe, expect, test } from "vitest";
import { needsOf } from "../../../src/resolver/needs.ts";
import { resolve } from "../../../src/resolver/resolve.ts";
import { selectVersions } from "../../../src/resolver/versions.ts";
import { catalogue, recipe } from "../../support/catalogue.ts";

function choose(recipes, version, { need = {}, advisories = [], ...target } = {}) {
  const asked = { platform: "claude-code", version, ...target };
  const needs = [{ kind: "forbid-command", ...need }];
  return resolve(catalogue(recipes, { advisories }), asked, needs).choices[0];
}

describe("ranking", () => {
  test("the first check that differs decides, however many later ones fail", () => {
    const leaky = recipe("a-leaky", { spellings: "fff" });
    const fragile = recipe("fragile", { crash: "fff", timeout: "fff", rewrite: "fff" });
    expect(choose([leaky, fragile], "1.2.0")).toMatchObject({
      recipe: "claude-code/fragile",
      holds: ["plain", "spellings"],
      gaps: ["crash", "timeout", "rewrite"],
      rejected: [{ recipe: "claude-code/a-leaky", reason: 'it fails "spellings"' }],
    });
  });

  test("ties go to the higher barrier, then fewer costs, then the id", () => {
    const recipes = [
      recipe("a", {}, { barrier: "expectation" }),
      recipe("b", {}, { costs: ["node"] }),
      recipe("d"),
      recipe("c"),
    ];
    const { recipe: winner, rejected } = choose(recipes, "1.2.0");
    expect(winner).toBe("claude-code/c");
    expect(rejected.map(({ reason }) => reason)).toEqual([
      "it is no better than claude-code/c",
      "it costs more",
      "its barrier is only expectation",
    ]);
  });

  test("a check that was never run is neither held nor a gap", () => {
    const choice = choose([recipe("a", { crash: "-i-" })], "1.2.0");
    expect(choice).toMatchObject({ gaps: [], unmeasured: ["crash"] });
    expect(choice.holds).not.toContain("crash");
  });
});

describe("eligibility", () => {
  test.each([
    [{ versions: ">=1.3.0" }, {}, "its range (>=1.3.0) leaves out 1.2.0"],
    [{ scopes: ["user"] }, {}, "it has no project scope"],
    [{ cannot: ["except"] }, { features: ["except"] }, 'it cannot express "except"'],
    [{ withdrawn: "It leaks." }, {}, "withdrawn: It leaks."],
    [{ costs: ["mods"] }, {}, "it needs --allow mods"],
    [{}, { barrier: "boundary" }, "its barrier is setting, and the rule asks for boundary"],
    [{}, { recipe: "claude-code/b" }, "the rule asks for claude-code/b"],
  ])("%j is refused for %j", (fields, need, reason) => {
    expect(choose([recipe("a", {}, fields)], "1.2.0", { need })).toMatchObject({
      recipe: null,
      barrier: "none",
      rejected: [{ recipe: "claude-code/a", reason }],
    });
  });

  test("a recipe is eligible once its cost is allowed", () => {
    const recipes = [recipe("a", {}, { costs: ["mods"] })];
    expect(choose(recipes, "1.2.0", { allow: ["mods"] }).recipe).toBe("claude-code/a");
  });

  test("an advisory withdraws a recipe on its versions only, and otherwise warns", () => {
    const advisory = { recipe: "claude-code/a", versions: ">=1.4.0", message: "Broken." };
    const on = (version, withdraws) =>
      choose([recipe("a")], version, { advisories: [{ ...advisory, withdraws }] });
    expect(on("1.4.0", true).recipe).toBeNull();
    expect(on("1.2.0", true)).toMatchObject({ recipe: "claude-code/a", advisories: [] });
    expect(on("1.4.0", false).advisories).toHaveLength(1);
  });
});

describe("labels", () => {
  test.each([
    ["hhh", "1.2.0", "tested"],
    ["hhh", "1.1.0", "inferred"],
    ["hih", "1.2.0", "inferred"],
    ["hhh", "9.0.0", "untested"],
    ["hh-", "1.4.0", "untested"],
    ["-hh", "1.0.0", "untested"],
    ["---", "1.2.0", "untested"],
    ["hhh", "1.2.0 || 1.4.0", "tested"],
    ["hhh", ">=1.2.0", "inferred"],
    ["hhh", ">=9", "untested"],
  ])("required results %s make %s %s", (plain, version, label) => {
    expect(choose([recipe("a", { plain })], version)).toMatchObject({
      recipe: "claude-code/a",
      evidence: label,
    });
  });

  test("between runs that disagree, the worse is assumed", () => {
    expect(choose([recipe("a", { plain: "fhh" })], "1.1.0").recipe).toBeNull();
    expect(choose([recipe("a", { crash: "hhf" })], "1.3.0").gaps).toEqual(["crash"]);
  });

  test("an unmeasured release takes the gaps of a later one, but not its held checks", () => {
    const choice = choose([recipe("a", { crash: "-ff", timeout: "-hh" })], "1.0.0");
    expect(choice).toMatchObject({ gaps: ["crash"], unmeasured: ["timeout"] });
  });

  test("a release newer than the evidence is answered as the newest", () => {
    expect(choose([recipe("a", { crash: "hhf", timeout: "ffh" })], "9.0.0").gaps).toEqual([
      "crash",
    ]);
    expect(choose([recipe("a", { plain: "hhf" })], "9.0.0").recipe).toBeNull();
  });

  test("a fleet gets every gap, and only a recipe that covers all of it", () => {
    const recipes = [
      recipe("new", {}, { versions: ">=1.4.0" }),
      recipe("old", { crash: "fhh", timeout: "hhf" }),
    ];
    expect(choose(recipes, ">=1.0.0")).toMatchObject({
      recipe: "claude-code/old",
      gaps: ["crash", "timeout"],
    });
  });
});

describe("barriers", () => {
  const managed = [recipe("a", { rewrite: "fhh" }, { barrier: "boundary", scopes: ["managed"] })];

  test.each([
    ["1.0.0", "setting", "tested"],
    ["1.1.0", "setting", "inferred"],
    ["1.2.0", "boundary", "tested"],
    ["1.3.0", "boundary", "inferred"],
    ["9.0.0", "setting", "untested"],
  ])(
    "a boundary is reported only where tampering was seen to fail, and in between: %s is %s",
    (version, barrier, evidence) => {
      expect(choose(managed, version, { scope: "managed" })).toMatchObject({ barrier, evidence });
    },
  );

  test("a boundary is inferred on a release that sat only the required checks", () => {
    const thin = recipe("a", { rewrite: "h-h" }, { barrier: "boundary", scopes: ["managed"] });
    expect(choose([thin], "1.2.0", { scope: "managed" })).toMatchObject({
      barrier: "boundary",
      evidence: "inferred",
    });
  });

  test("an observing rule is only an expectation", () => {
    const need = { features: ["observe"] };
    expect(choose([recipe("a")], "1.2.0", { need }).barrier).toBe("expectation");
  });
});

describe("upgrades", () => {
  const recipes = [recipe("old", { timeout: "fff" }), recipe("new", {}, { versions: ">=1.2.0" })];

  test("names the first release with a better answer, and what it closes", () => {
    expect(choose(recipes, "1.0.0").upgrade).toEqual({
      version: "1.2.0",
      recipe: "claude-code/new",
      closes: ["timeout"],
    });
    expect(choose(recipes, "1.2.0").upgrade).toBeNull();
  });

  test("is offered where nothing works yet", () => {
    expect(choose(recipes.slice(1), "1.0.0").upgrade.version).toBe("1.2.0");
  });

  test("is not offered for a release that is different but no better", () => {
    expect(choose([recipe("a", { crash: "hff", timeout: "fhh" })], "1.0.0").upgrade).toBeNull();
  });
});

describe("versions", () => {
  test.each([
    "1.4.0",
    "v1.4.0",
    " 1.4.0 (Claude Code)",
    "some-cli 1.4.0",
    "=1.4.0",
    "1.4.0-beta.1",
    "latest",
  ])("%j is understood", (version) => {
    const resolution = resolve(catalogue([recipe("a")]), { platform: "claude-code", version });
    expect(resolution.version).toBe("1.4.0");
  });

  test.each([
    "1.1.0-1.3.0",
    "1.1.0-v1.3.0",
    "1.1.0 - 1.3.0",
    "1.1.0 – 1.3.0",
    "1.1.0–1.3.0",
    "1.1.0..1.3.0",
  ])("%j is a range with both its ends", (text) => {
    expect(selectVersions(text, catalogue([]).platforms[0])).toEqual({
      label: "1.1.0 - 1.3.0",
      versions: ["1.1.0", "1.2.0", "1.3.0"],
    });
  });

  test.each([
    "banana",
    "",
    "1.2.3.4",
    ">2 <1",
    "1.3.0-1.1.0",
    ">=1.1.0-1.3.0",
    "2.1.200-300",
    "1.1.0-latest",
  ])("%j is refused with valid choices", (version) => {
    expect(() => choose([], version)).toThrow(
      `"${version}" is not a version of Claude Code. Give a version such as 1.4.0, a range such as ">=1.4.0", or "latest".`,
    );
  });
});

describe("needs", () => {
  const gate = { id: "1", kind: "forbid-command", params: { command: ["x"] }, mode: "observe" };

  test("a policy of gates alone is still kept in view", () => {
    expect(needsOf({ style: "index", rules: [gate] })).toEqual([
      { kind: "keep-in-view", features: ["index"] },
      { kind: "forbid-command", rule: "1", features: ["command", "observe"] },
    ]);
  });

  test("a recipe pinned on one prose rule applies to them all", () => {
    const prose = (id, recipe) => ({
      id,
      kind: "keep-in-view",
      params: {},
      mode: "enforce",
      recipe,
    });
    const needs = needsOf({ style: "full", rules: [prose("1"), prose("2", "claude-code/x")] });
    expect(needs.map((need) => need.recipe)).toEqual(["claude-code/x", "claude-code/x"]);
  });
});

describe("a range whose newest release can do more", () => {
  const plain = recipe("plain", { spellings: "fff", timeout: "fff" });
  const fallback = { versions: ">=1.0.0", recipe: "claude-code/plain" };
  const strict = recipe("strict", { spellings: "fff" }, { versions: ">=1.2.0", fallback });

  test("lists apart the gaps that one recipe has only on the older releases", () => {
    expect(choose([recipe("a", { crash: "fff", timeout: "fhh" })], "*")).toMatchObject({
      gaps: ["crash", "timeout"],
      fallback: { recipe: "claude-code/a", before: "1.2.0", gaps: ["timeout"] },
      upgrade: { version: "1.2.0", closes: ["timeout"] },
    });
  });

  test.each(["hhh", "fff", "hhf"])("has no such list for the results %s", (timeout) => {
    expect(choose([recipe("a", { timeout })], "*").fallback).toBeUndefined();
  });

  test("counts a release as older until the last of those gaps has closed", () => {
    const late = recipe("late", { spellings: "-fh" }, { versions: ">=1.2.0", fallback });
    expect(choose([plain, late], "*").fallback).toEqual({
      recipe: "claude-code/plain",
      before: "1.4.0",
      gaps: ["spellings", "timeout"],
    });
  });

  test("takes the second best of the newest release if the older ones cannot have its best", () => {
    expect(choose([plain, strict, recipe("best", {}, { versions: ">=1.4.0" })], "*")).toMatchObject(
      {
        recipe: "claude-code/strict",
        fallback: { recipe: "claude-code/plain", before: "1.2.0", gaps: ["timeout"] },
      },
    );
  });
});
