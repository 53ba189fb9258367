// Each test changes a copy of the source, and asks that copy which results still count.
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtInCatalogue } from "../../src/model/built-in-catalogue.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { scratch } from "../support/scratch.ts";

const COMPILE = `const { compileCatalogue } = await import("./src/lab/catalogue/compile.ts");
console.log(JSON.stringify(compileCatalogue()));`;

/** A copy of the source in which each file's first match has been replaced. */
function sourceAfter(...edits) {
  const box = scratch();
  for (const name of ["src", "scripts", "recipes", "evidence", "packs", "package.json"])
    cpSync(packageFile(name), join(box.project, name), { recursive: true });
  symlinkSync(packageFile("node_modules"), join(box.project, "node_modules"));
  for (const [file, from, to] of edits) {
    const changed = box.read(file).replace(from, to);
    expect(changed, file).not.toBe(box.read(file));
    box.write(file, changed);
  }
  return box;
}

function compileIn(box) {
  const { stdout, stderr } = box.run(process.execPath, ["--input-type=module", "-e", COMPILE]);
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

const catalogueAfter = (...edits) => compileIn(sourceAfter(...edits));

const before = builtInCatalogue();
const resultsOf = ({ recipes }, id) => recipes.find((each) => each.id === id).results;
const listLetters = (value) =>
  typeof value === "string" ? value : Object.values(value).map(listLetters).join("");
const revision = ({ platforms }) =>
  platforms.find(({ id }) => id === "claude-code").runtimeRevision;

/** Each of `lost` is a recipe, with a scope, kind and check or without, and has no result left. */
function expectLost(after, lost, kept) {
  for (const [id, ...keys] of lost.map((name) => name.split(" "))) {
    const letters = (catalogue) =>
      listLetters(keys.reduce((all, key) => all[key], resultsOf(catalogue, id)));
    expect(letters(before), id).toContain("h");
    expect(letters(after), id).toMatch(/^-+$/);
  }
  for (const id of kept) expect(resultsOf(after, id), id).toEqual(resultsOf(before, id));
}

test("with launchers that only exit 0, no hook's result counts, and the runtime is a newer one", () => {
  const after = catalogueAfter(
    ...["hook.sh", "managed-hook.sh"].map((name) => [
      `src/runtime/launchers/${name}`,
      /.*/s,
      "exit 0\n",
    ]),
  );
  const lost = [
    "claude-code/gate",
    "claude-code/managed-gate",
    "claude-code/session-hook",
    "codex/gate",
  ];
  expectLost(after, lost, ["claude-code/deny-command", "claude-code/mod"]);
  expect(revision(after)).toBe(revision(before) + 1);
});

test("with a matcher that names no shell tool, the results of that CLI's gates do not count", () => {
  const after = catalogueAfter([
    "src/platforms/claude-code/config.ts",
    /shell: \[.*?\]/,
    'shell: ["Nope"]',
  ]);
  expectLost(
    after,
    ["claude-code/gate", "claude-code/mod project forbid-command"],
    ["codex/gate", "claude-code/session-hook"],
  );
});

test("with a broken gate's refusal made to exit 0, the results of enforcing gates do not count", () => {
  const after = catalogueAfter(["src/install/planning/hook-line.ts", "; exit 2; }", "; exit 0; }"]);
  const lost = ["claude-code", "codex"].flatMap((id) =>
    ["plain", "crash"].map((check) => `${id}/gate project forbid-command ${check}`),
  );
  expectLost(after, lost, ["claude-code/session-hook"]);
});

test("with a hook's refusal made to allow the call, the results of the gates do not count", () => {
  const after = catalogueAfter(
    ["src/platforms/common-wire.ts", '"deny" : "ask"', '"allow" : "ask"'],
    ["src/platforms/gemini-cli/wire.ts", '"deny", reason }', '"allow", reason }'],
  );
  const lost = ["claude-code/gate", "codex/gate", "gemini-cli/gate"];
  expectLost(after, lost, ["claude-code/deny-command"]);
});

test("a change of a masked reply, a shim, the filter or a tamper script voids what rests on it", () => {
  const after = catalogueAfter(
    ["src/platforms/gemini-cli/wire.ts", '"deny", reason: masked', '"allow", reason: masked'],
    ["src/runtime/shims/shim-script.ts", "|| exit 1", "|| :"],
    ["src/runtime/masking/filter-script.ts", "| abp_filter out", "| cat"],
    ["src/lab/tampering.ts", "truncate -s 0", "ls"],
  );
  const tampered = "claude-code/managed-gate managed forbid-command runtime-replaced";
  expectLost(
    after,
    ["gemini-cli/masking", "claude-code/shims", "claude-code/masking", tampered],
    ["claude-code/session-hook"],
  );
});

test("a comment, a rename, a new wrapper and another order of keys void nothing", () => {
  const after = catalogueAfter(
    ["src/runtime/launchers/hook.sh", "\ninstall=", "\n# A comment.\ninstall="],
    ["src/runtime/claude-code-mod/register.ts", /loadSession/g, "readSession"],
    ["src/platforms/claude-code/wire.ts", /EVENTS/g, "EVENT_NAMES"],
    [
      "src/shell/programs/wrapper-table.ts",
      /export const WRAPPERS.*\{/,
      '$&\n  "new-wrapper": {},',
    ],
    ["recipes/claude-code/gate.mdx", /- (type: command)\n( +)(command: .*)/, "- $3\n$2$1"],
  );
  expect(after.recipes.map(({ results }) => results)).toEqual(
    before.recipes.map(({ results }) => results),
  );
  expect(revision(after)).toBe(revision(before));
});

test("lab prune drops the results that no longer count, and no others", () => {
  const box = sourceAfter(["recipes/codex/masking.mdx", "timeout: 60", "timeout: 61"]);
  const file = "evidence/codex/0.177.3.json";
  const recorded = JSON.parse(box.read(file));
  const isMasking = ([key]) => key.startsWith("codex/masking ");
  expect(Object.entries(recorded.results).some(isMasking)).toBe(true);

  const { stdout, stderr } = box.run(process.execPath, ["src/lab/main.ts", "prune"]);
  expect(stderr).toBe("");
  expect(stdout).toMatch(/^Dropped [1-9]\d* outdated results/);
  const results = Object.entries(recorded.results).filter((entry) => !isMasking(entry));
  expect(JSON.parse(box.read(file))).toEqual({ ...recorded, results: Object.fromEntries(results) });
});
