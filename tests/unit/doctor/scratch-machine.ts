import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { checkedCli } from "../../../src/doctor/checked-clis.ts";
import { CODES } from "../../../src/doctor/codes.ts";
import { examine } from "../../../src/doctor/examine.ts";
import { PLATFORMS } from "../../../src/platforms/platforms.ts";
import { catalogue } from "../../support/catalogue.ts";

export const [OLD, BETWEEN, NEW] = ["1.0.0", "1.1.0", "1.4.0"];

const EVENTS = ["PreToolUse", "PostToolUse", "SessionStart", "Stop", "UserPromptSubmit"];
const FIXED_IN_LATER_RELEASES = [
  ...[
    "bom",
    "unknown-event",
    "object-matcher",
    "loose-handler",
    "malformed-entry",
    "lower-case-rule",
  ].map((fault) => `${fault}-voids-file`),
  ...["if", "args", "on-failure"].map((key) => `${key}-is-ignored`),
  ...["comma-matcher-misses", "spaced-matcher-misses"],
];

/** The value on the old release and on the later ones. Any other behaviour is true throughout. */
const VALUES = {
  ...Object.fromEntries(FIXED_IN_LATER_RELEASES.map((id) => [id, [true, false]])),
  events: [EVENTS, [...EVENTS, "PostCompact"]],
  "hyphen-matcher-is-exact": [false, true],
  "output-cap": [null, 100],
  "stdout-events": [["SessionStart"], ["SessionStart"]],
  "hook-variables": [["CLAUDE_PROJECT_DIR"], ["CLAUDE_PROJECT_DIR"]],
};

function behavioursWith(values) {
  return [...new Set(Object.values(CODES).flat())].map((id) => {
    const [old, later] = { ...VALUES, ...values }[id] ?? [true, true];
    const runs = [
      { from: OLD, to: OLD, value: old },
      { from: "1.2.0", to: NEW, value: later },
    ];
    return { id, title: id, runs: old === undefined ? [] : runs };
  });
}

export const hook = (event, command, { matcher = "", ...keys } = {}) => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: "command", command, ...keys }] }] },
});

/** A scratch machine. Paths are from the project, which has `../home` and `../root` beside it. */
export function scratchMachine(files = {}, name = "project") {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "abp-doctor-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const project = join(folder, name);
  mkdirSync(project);
  const write = (path, content) => {
    const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
    mkdirSync(dirname(resolve(project, path)), { recursive: true });
    writeFileSync(resolve(project, path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  };
  for (const [path, content] of Object.entries(files)) write(path, content);

  function findings(version = NEW, options = {}) {
    const { origin = "detected", values, recipes = [], fields, env = {}, cwd = "." } = options;
    const testCatalogue = catalogue(recipes, fields);
    testCatalogue.platforms[0].behaviours = behavioursWith(values);
    const machine = {
      project,
      home: join(folder, "home"),
      os: "linux",
      cwd: join(project, cwd),
      managedRoot: join(folder, "root"),
      env,
    };
    const clis = [
      checkedCli(testCatalogue, machine, { platform: PLATFORMS["claude-code"], version }, origin),
    ];
    const now = new Date(options.now ?? testCatalogue.date);
    const policyFile = join(project, "ABP.md");
    return examine({
      machine,
      catalogue: testCatalogue,
      clis,
      policyFile,
      now,
      withPasses: (each) => each,
    });
  }
  const brief = (...args) => findings(...args).map(({ severity, code }) => `${severity} ${code}`);
  return { project, write, findings, brief };
}

export const withSettings = (settings, files = {}) =>
  scratchMachine({ ".claude/settings.json": settings, ...files });
