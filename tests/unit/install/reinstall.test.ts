import { expect, test } from "vitest";
import { findWeakenings, withRecordedTargets } from "../../../src/install/reinstall.ts";

const platform = "claude-code";
const choice = (recipe, more = {}) => ({
  kind: "forbid-command",
  rule: "1",
  recipe,
  barrier: "setting",
  gaps: [],
  ...more,
});
const lockOn = (version, choices = []) => ({ targets: [{ platform, version, choices }] });
const catalogue = { recipes: [{ id: "walled", costs: ["node", "sandbox"] }] };
const targets = (version) => (version ? [{ platform, version }] : []);

test.each([
  ["a named version wins", "3.0.0", null, ">=1.0.0", "3.0.0"],
  ["a recorded range is not narrowed to this machine", null, "2.0.0", ">=1.0.0", ">=1.0.0"],
  ["a recorded version follows an upgrade", null, "2.0.0", "1.0.0", "2.0.0"],
  ["a recorded platform stays, though not named or on PATH", null, null, "1.0.0", "1.0.0"],
])("%s", (_, named, detected, recorded, version) => {
  const found = { named: targets(named), detected: targets(detected) };
  expect(withRecordedTargets(found, lockOn(recorded), catalogue)).toEqual([
    { platform, version, allow: [] },
  ]);
});

test("consent given for an installed recipe is kept", () => {
  const lock = lockOn("1.0.0", [choice("walled")]);
  const [target] = withRecordedTargets({ named: [], detected: [] }, lock, catalogue);
  expect(target.allow).toEqual(["sandbox"]);
});

test("a platform that this version does not know is not dropped", () => {
  const lock = { targets: [{ platform: "other", version: "1.0.0", choices: [] }] };
  expect(() => withRecordedTargets({ named: [], detected: [] }, lock, catalogue)).toThrow(
    "The install covers other, which this abp-recipes does not know. Upgrade it.",
  );
});

test.each([
  ["a lower barrier", choice("b", { barrier: "expectation" }), 1],
  ["another recipe with a new gap", choice("b", { gaps: ["crash"] }), 1],
  ["another recipe that is as good", choice("b"), 0],
])("a rule that gets %s is weaker: %#", (_, next, count) => {
  const found = findWeakenings([{ platform, choices: [next] }], lockOn("1.0.0", [choice("a")]));
  expect(found).toHaveLength(count);
});
