import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DIAGNOSES } from "../../../src/doctor/diagnoses.ts";
import { PLATFORMS } from "../../../src/platforms/platforms.ts";
import { hook, scratchMachine } from "../doctor/scratch-machine.ts";

const VERSION = "1.0.0";

function findingCodes(id, { project }, { origin = "detected", env = {}, cwd = "." } = {}) {
  const runs = [{ from: VERSION, to: VERSION, value: ["PreToolUse", "BeforeTool", "Stop"] }];
  const checkedCli = {
    machine: { project, home: join(project, "../home"), os: "linux", cwd: join(project, cwd), env },
    platform: PLATFORMS[id],
    evidence: { measured: [VERSION], behaviours: [{ id: "events", runs }] },
    label: VERSION,
    versions: [VERSION],
    origin,
  };
  return DIAGNOSES[id](checkedCli).map(({ severity, code }) => `${severity} ${code}`);
}

describe("Codex", () => {
  // As `hooks/list` of 0.177.3 gave it for this hook.
  const HASH = "sha256:2ba34c7a02841fada06b868a093d041fd3d9de81883c789a321916b0aa118851";
  const STOP = hook("Stop", "true");

  function codex(hooks, { trust = "trusted", state = `trusted_hash = "${HASH}"`, top = "" } = {}) {
    const fixture = scratchMachine({ ".codex/hooks.json": hooks });
    const key = `${fixture.project}/.codex/hooks.json:stop:0:0`;
    fixture.write(
      "../home/.codex/config.toml",
      `${top}\n[projects."${fixture.project}"]\ntrust_level = "${trust}"\n[hooks.state."${key}"]\n${state}\n`,
    );
    return fixture;
  }

  test("an approved hook in a trusted folder gives no finding", () => {
    expect(findingCodes("codex", codex(STOP))).toEqual([]);
  });

  test.each([
    ["new", STOP, { state: "" }],
    ["changed", hook("Stop", "true", { timeout: 5 }), {}],
    ["moved down the file", { hooks: { Stop: [{ hooks: [] }, ...STOP.hooks.Stop] } }, {}],
  ])("a hook that is %s is awaiting approval", (_, hooks, options) => {
    expect(findingCodes("codex", codex(hooks, options))).toEqual(["error awaiting-approval"]);
  });

  test("missing trust is only a note on a machine without Codex", () => {
    const fixture = scratchMachine({ ".codex/hooks.json": STOP });
    expect(findingCodes("codex", fixture, { origin: "assumed" })).toEqual([
      "note folder-untrusted",
      "note awaiting-approval",
    ]);
  });

  test.each([
    ["error folder-untrusted", STOP, { trust: "untrusted" }],
    ["error hooks-disabled", STOP, { top: "features.hooks = false" }],
    ["error unreadable-settings", STOP, { top: "= =" }],
    ["error invalid-json", `// Mine.\n${JSON.stringify(STOP)}`, {}],
    ["error unknown-event", hook("AfterAgent", "true"), {}],
    ["error script-missing", hook("Stop", "./gone.sh"), {}],
    ["warning timeout-unit", hook("Stop", "true", { timeout: 30_000 }), {}],
  ])("finds: %s", (found, hooks, options) => {
    expect(findingCodes("codex", codex(hooks, options))).toContain(found);
  });
});

describe("Gemini CLI", () => {
  const GATE = hook("BeforeTool", "true", { timeout: 30_000 });

  function gemini(settings, trustList = (project) => ({ [project]: "TRUST_FOLDER" })) {
    const fixture = scratchMachine({
      ".gemini/settings.json": `// Mine.\n${JSON.stringify(settings)}`,
    });
    fixture.write("../home/.gemini/trustedFolders.json", trustList(fixture.project));
    return fixture;
  }

  test("a commented file in a trusted folder gives no finding", () => {
    expect(findingCodes("gemini-cli", gemini(GATE))).toEqual([]);
  });

  test("the nearest folder in the trust list decides, and the variable overrides it", () => {
    const sibling = gemini(GATE, (project) => ({ [`${project}-other`]: "TRUST_PARENT" }));
    expect(findingCodes("gemini-cli", sibling)).toEqual([]);
    const denied = gemini(GATE, (project) => ({ "/": "TRUST_FOLDER", [project]: "DO_NOT_TRUST" }));
    expect(findingCodes("gemini-cli", denied)).toEqual(["error folder-untrusted"]);
    const env = { GEMINI_CLI_TRUST_WORKSPACE: "true" };
    expect(findingCodes("gemini-cli", denied, { env })).toEqual([]);
  });

  test.each([
    ["error timeout-unit", hook("BeforeTool", "true", { timeout: 30 }), {}],
    ["error unknown-event", hook("UserPromptSubmit", "true"), {}],
    ["error hooks-disabled", { ...GATE, hooksConfig: { enabled: false } }, {}],
    ["warning launch-folder", GATE, { cwd: "packages/app" }],
  ])("finds: %s", (found, settings, options) => {
    expect(findingCodes("gemini-cli", gemini(settings), options)).toEqual([found]);
  });
});

describe("Copilot CLI", () => {
  const HOOKS = hook("PreToolUse", '/bin/sh "/elsewhere/abp/hook.sh" copilot-cli tool');
  const OFF = { disableAllHooks: true };

  function copilot(files = {}, trusted = ".") {
    const fixture = scratchMachine({ ".git/HEAD": "", ".github/hooks/abp.json": HOOKS, ...files });
    const config = { trustedFolders: trusted ? [join(fixture.project, trusted)] : [] };
    fixture.write("../home/.copilot/config.json", `// Managed.\n${JSON.stringify(config)}`);
    return fixture;
  }

  test("hooks in a trusted folder, or below one, give no finding, in either of its formats", () => {
    const flat = { version: 1, hooks: { preToolUse: [{ bash: "true", timeoutSec: 5 }] } };
    const files = { ".github/hooks/mine.json": flat, "app/index.js": "" };
    expect(findingCodes("copilot-cli", copilot(files))).toEqual([]);
    expect(findingCodes("copilot-cli", copilot(files, ".."), { cwd: "app" })).toEqual([]);
  });

  test("a project's hooks need trust, and the user's do not", () => {
    const fixture = copilot({}, null);
    expect(findingCodes("copilot-cli", fixture)).toEqual(["error folder-untrusted"]);
    const env = { COPILOT_ALLOW_ALL: "true" };
    expect(findingCodes("copilot-cli", fixture, { env })).toEqual([]);
    const userOnly = scratchMachine({ "../home/.copilot/hooks/abp.json": HOOKS });
    expect(findingCodes("copilot-cli", userOnly)).toEqual([]);
  });

  test.each([
    [".github/copilot/settings.json", OFF],
    [".claude/settings.local.json", OFF],
    [".github/hooks/abp.json", { ...HOOKS, ...OFF }],
  ])("disableAllHooks in %s is reported", (path, value) => {
    expect(findingCodes("copilot-cli", copilot({ [path]: value }))).toEqual([
      "error hooks-disabled",
    ]);
  });

  test("disableAllHooks in the user's settings, which the CLI ignores, is a warning", () => {
    const fixture = copilot({ "../home/.copilot/settings.json": OFF });
    expect(findingCodes("copilot-cli", fixture)).toEqual(["warning hooks-disabled"]);
  });

  test("a project's hooks do not run in a repository inside it", () => {
    const fixture = copilot({ "inner/.git/HEAD": "" });
    expect(findingCodes("copilot-cli", fixture, { cwd: "inner" })).toEqual(["error launch-folder"]);
  });
});
