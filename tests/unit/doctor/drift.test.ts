import { expect, test } from "vitest";
import { policyHash } from "../../../src/policy/hash.ts";
import { sha256 } from "../../../src/system/hash.ts";
import { recipe } from "../../support/catalogue.ts";
import { hook, NEW, OLD, scratchMachine } from "./scratch-machine.ts";

const POLICY = "# Rules\n\n1. No tags.\n   - kind: forbid-command\n   - command: `git tag`\n";
const SETTINGS = hook(
  "PreToolUse",
  '/bin/sh "$CLAUDE_PROJECT_DIR/.abp/hook.sh" claude-code tool || exit 1',
);
const recipes = [recipe("gate")];

function installed(choice = {}, version = OLD) {
  const lockedChoice = {
    kind: "forbid-command",
    rule: "1",
    recipe: "claude-code/gate",
    barrier: "setting",
    evidence: "tested",
    gaps: [],
    ...choice,
  };
  const entries = [
    { at: ["hooks", "PreToolUse"], how: "append", value: SETTINGS.hooks.PreToolUse[0] },
  ];
  return scratchMachine({
    "ABP.md": POLICY,
    ".abp/hook.sh": "true\n",
    ".claude/settings.json": SETTINGS,
    ".abp/lock.json": {
      schema: 1,
      scope: "project",
      policyHash: policyHash(Buffer.from(POLICY)),
      targets: [{ platform: "claude-code", version, runtimeRevision: 1, choices: [lockedChoice] }],
      files: [{ path: ".abp/hook.sh", sha256: sha256("true\n") }],
      blocks: [],
      settings: [{ path: ".claude/settings.json", comments: false, entries, containers: [] }],
      createdFolders: [],
    },
  });
}

test.each([
  [[], "ABP.md", POLICY.replaceAll("\n", "\r\n")],
  [["error policy-changed"], "ABP.md", `${POLICY}2. Be brief.\n`],
  [["error policy-invalid"], "ABP.md", POLICY.replace("forbid-command", "forbid")],
  [["error entry-removed"], ".claude/settings.json", {}],
  [["error runtime-altered"], ".abp/hook.sh", "exit 0\n"],
  [["error lock-invalid", "warning policy-not-installed"], ".abp/lock.json", "{"],
  [["error switched-off"], ".claude/settings.local.json", { env: { ABP_OFF: "1" } }],
])("finds %j after a change to %s", (expected, path, content) => {
  const { brief, write } = installed();
  expect(brief(NEW, { recipes })).toEqual([]);
  write(path, content);
  expect(brief(NEW, { recipes })).toEqual(expected);
});

test("a release that opens a gap makes the rule weaker, at the rule's line", () => {
  const leaky = { recipes: [recipe("gate", { spellings: "hhf" })] };
  expect(installed().findings(OLD, leaky)).toEqual([]);
  expect(installed().findings(NEW, leaky)).toMatchObject([
    {
      code: "rule-weaker",
      severity: "warning",
      line: 3,
      message:
        "Rule 1 is weaker on Claude Code 1.4.0 than when it was installed: it gains the gaps spellings.",
    },
  ]);
});

test("a recipe that does not serve the release, or none at all, is an error", () => {
  const ended = { recipes: [recipe("gate", {}, { versions: "<1.2.0" })] };
  expect(installed().brief(NEW, ended)).toEqual(["error rule-weaker"]);
  expect(installed({ recipe: null }).brief(NEW, { recipes })).toEqual(["error rule-unmet"]);
});

test("a better recipe is offered, unless the install is for a range", () => {
  const both = {
    recipes: [recipe("gate", { crash: "fff" }), recipe("strict", {}, { versions: ">=1.4.0" })],
  };
  expect(installed({ gaps: ["crash"] }).brief(NEW, both)).toEqual(["note rule-improvable"]);
  expect(installed({ gaps: ["crash"] }, ">=1.0.0").brief(NEW, both)).toEqual([]);
});

test("an unmeasured release, or a recipe missing from the catalogue, is untested", () => {
  expect(installed().brief("2.0.0", { recipes })).toEqual(["warning rule-untested"]);
  expect(installed().brief(NEW)).toEqual(["warning rule-untested"]);
});

test("an advisory shows on the releases that it names", () => {
  const advisory = {
    id: "A1",
    platform: "claude-code",
    versions: ">=1.4.0",
    recipe: "claude-code/gate",
    message: "It leaks.",
    withdraws: false,
  };
  const options = { recipes, fields: { advisories: [advisory] } };
  expect(installed().brief(NEW, options)).toEqual(["warning advisory"]);
  expect(installed().brief(OLD, options)).toEqual([]);
});

test("a catalogue is old after three weeks", () => {
  expect(scratchMachine().brief(NEW, { now: "2026-01-22" })).toEqual([]);
  expect(scratchMachine().brief(NEW, { now: "2026-01-23" })).toEqual(["note catalogue-old"]);
});
