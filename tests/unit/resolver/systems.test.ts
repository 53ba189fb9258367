import { describe, expect, test } from "vitest";
import { mergeCatalogues } from "../../../src/feed/client/merge.ts";
import { assessOnOwnSystem } from "../../../src/install/planning/own-system.ts";
import { evidenceSchema } from "../../../src/model/evidence-schema.ts";
import { resolve } from "../../../src/resolver/resolve.ts";
import { catalogue, recipe } from "../../support/catalogue.ts";

const TARGET = { platform: "claude-code", version: "1.2.0" };
const NEED = { kind: "forbid-command", rule: "1" };

/** One system's runs of recipe `a` on 1.2.0. */
const runs = (letters, scope = "project") => ({
  measured: ["1.2.0"],
  results: { "claude-code/a": { [scope]: { "forbid-command": letters } } },
  limits: {},
});
const limited = (limit) => ({ measured: [], results: {}, limits: { "claude-code/a": limit } });

function withSystems(systems, recipes = [recipe("a"), recipe("b", { spellings: "fff" })]) {
  const small = catalogue(recipes);
  return { ...small, platforms: [{ ...small.platforms[0], systems }] };
}
const answer = (systems, os, more = {}, recipes = undefined) =>
  resolve(withSystems(systems, recipes), { ...TARGET, os, ...more }, [NEED]).choices[0];

test("with no system named, the answer is for Linux, whatever other systems saw", () => {
  const systems = { windows: runs({ plain: "f" }), wine: runs({ spellings: "f" }) };
  expect(resolve(withSystems(systems), TARGET)).toEqual(resolve(withSystems(undefined), TARGET));
  expect(answer(systems, "linux")).toMatchObject({ evidence: "tested", gaps: [] });
});

test.each([
  ["only Linux", undefined, "macos", "inferred", ["linux"]],
  ["another system", { windows: runs({ plain: "h" }) }, "macos", "inferred", ["linux"]],
  ["wine", { wine: runs({ plain: "h" }) }, "windows", "inferred", ["linux", "wine"]],
  ["an unsettled run", { macos: runs({ plain: "i" }) }, "macos", "inferred", ["linux"]],
  ["the system", { macos: runs({ plain: "h" }) }, "macos", "tested", ["macos", "linux"]],
])("evidence from %s", (_name, systems, os, evidence, heldOn) => {
  expect(answer(systems, os)).toMatchObject({ recipe: "claude-code/a", evidence, heldOn });
});

test("a release that is untested on Linux is no better off elsewhere", () => {
  expect(answer(undefined, "windows", { version: "2.0.0" }).evidence).toBe("untested");
});

test("a failure under wine is a gap on Windows until Windows itself says otherwise", () => {
  const wine = runs({ spellings: "f" });
  expect(answer({ wine }, "windows").gaps).toEqual(["spellings"]);
  expect(answer({ wine }, "macos").gaps).toEqual([]);
  expect(answer({ wine, windows: runs({ spellings: "h" }) }, "windows").gaps).toEqual([]);
});

test("a recipe that fails a required check on a system does not work there", () => {
  const { recipe: id, rejected } = answer({ macos: runs({ plain: "f" }) }, "macos");
  expect(id).toBeNull();
  expect(rejected[0].reason).toBe('on macOS, it does not hold the required check "plain"');
});

test("a boundary is not inferred from Linux", () => {
  const recipes = [recipe("a", {}, { scopes: ["managed"], barrier: "boundary" })];
  const barrier = (systems, os) => answer(systems, os, { scope: "managed" }, recipes).barrier;
  expect(barrier(undefined, "linux")).toBe("boundary");
  expect(barrier(undefined, "macos")).toBe("setting");
  expect(barrier({ wine: runs({ rewrite: "h" }, "managed") }, "windows")).toBe("setting");
  expect(barrier({ macos: runs({ rewrite: "h" }, "managed") }, "macos")).toBe("boundary");
});

describe("a known limit", () => {
  test("gives the recipe the gaps of the one that it is sure to be", () => {
    const windows = limited({ recipe: "claude-code/b", reason: "no shims" });
    expect(answer({ windows }, "windows")).toMatchObject({
      recipe: "claude-code/a",
      gaps: ["spellings"],
      limit: "no shims",
      limitGaps: ["spellings"],
    });
  });

  test("on a release that this recipe does not serve, gives those of its fallback", () => {
    const windows = limited({ recipe: "claude-code/b", reason: "no shims" });
    const fallback = { versions: "*", recipe: "claude-code/c" };
    const recipes = [
      recipe("a"),
      recipe("b", { crash: "---" }, { versions: ">=9.0.0", fallback }),
      recipe("c", { crash: "fff" }),
    ];
    expect(answer({ windows }, "windows", {}, recipes)).toMatchObject({
      gaps: ["crash"],
      unmeasured: [],
    });
  });

  test("can rule the recipe out, and install then says that the rule is unmet", () => {
    const small = withSystems({ windows: limited({ reason: "there is no sandbox" }) });
    const chosen = resolve(small, TARGET, [NEED]);
    const { resolution, unmet } = assessOnOwnSystem(small, TARGET, [NEED], chosen, "windows");
    expect(resolution.choices[0]).toMatchObject({ recipe: "claude-code/a", barrier: "none" });
    expect(unmet).toEqual([
      "Unmet: rule 1 rests on claude-code/a, and on Windows, there is no sandbox.",
    ]);
  });

  test("outlives a feed from before systems were recorded", () => {
    const builtIn = withSystems({ windows: limited({ reason: "there is no sandbox" }) });
    const feed = { catalogue: withSystems(undefined), skipped: [] };
    const merged = mergeCatalogues(builtIn, feed, null);
    expect(merged.bases["claude-code"]).toBe("feed");
    expect(resolve(merged.catalogue, { ...TARGET, os: "windows" }).choices[0].recipe).toBeNull();
  });
});

test("evidence that names no system is from Linux", () => {
  const file = { schema: 1, ...TARGET, arch: "x64", behaviours: {}, results: {} };
  expect(evidenceSchema.parse(file).os).toBe("linux");
});

test("an unknown system is bad input", () => {
  expect(() => answer(undefined, "window")).toThrow(
    'Unknown system "window". Did you mean "windows"?',
  );
});
