import { join } from "node:path";
import { expect, test } from "vitest";
import { PLATFORMS } from "../../../src/platforms/platforms.ts";
import { CLI_SETUPS } from "../../../src/verify/cli-setups.ts";
import { keptEnvironment, listLeftOutVariables } from "../../../src/verify/scratch-variables.ts";
import { scratchMachine } from "../doctor/scratch-machine.ts";

const USER = "../home/.claude/settings.json";
const MOD = { modules: ["./register.js"] };

function setupWith(files, env = {}, id = "claude-code") {
  const { project, write } = scratchMachine();
  for (const [path, content] of Object.entries(files))
    write(path, JSON.stringify(content).replaceAll("PROJECT", project));
  const machine = {
    project,
    cwd: project,
    home: join(project, "../home"),
    managedRoot: join(project, "../root"),
    os: "linux",
    env,
  };
  return CLI_SETUPS[id]({ platform: PLATFORMS[id], machine });
}

function leftOut(...args) {
  const setup = setupWith(...args);
  return [...listLeftOutVariables(setup, "project"), ...setup.leftOut];
}

test.each([
  ["NODE_OPTIONS", "--max-old-space-size=4096 -r ./preload.js"],
  ["NODE_OPTIONS", "--import=tsx"],
  ["SHELLOPTS", "noexec"],
  ["BASH_ENV", "/home/me/env.sh"],
  ["LD_PRELOAD", "/lib/mine.so"],
  ["CLAUDE_CODE_SHELL_PREFIX", "/home/me/log.sh"],
])("%s=%s is left out and named, from the environment or from settings", (name, value) => {
  expect(leftOut({}, { [name]: value })).toEqual([`${name} in your environment`]);
  expect(keptEnvironment(PLATFORMS["claude-code"], setupWith({}, { [name]: value }))).toEqual({});
  expect(leftOut({ [USER]: { env: { [name]: value } } })).toEqual([
    expect.stringMatching(`^${name} in /.*settings.json$`),
  ]);
  expect(leftOut({ [USER]: { env: { [name]: "" } } }, { [name]: value })).toEqual([]);
});

test("an ordinary environment is dropped in silence, but a PATH from settings is named", () => {
  const env = {
    PATH: "/usr/bin",
    HOME: "/home/me",
    ANTHROPIC_API_KEY: "key",
    "BASH_FUNC_which%%": "() { :; }",
    NODE_OPTIONS: "--no-warnings",
  };
  expect(leftOut({}, env)).toEqual([]);
  expect(keptEnvironment(PLATFORMS["claude-code"], setupWith({}, env))).toEqual({
    NODE_OPTIONS: "--no-warnings",
  });
  expect(leftOut({ [USER]: { env: { PATH: "/opt/bin" } } }, env)).toEqual([
    expect.stringMatching(/^PATH in/),
  ]);
});

test("a mod is named, unless it is ours or switched off, and a plugin with plain hooks is not", () => {
  const skill = (name, hooks) => ({ [`../home/.claude/skills/${name}/hooks/hooks.json`]: hooks });
  expect(leftOut(skill("mine", MOD))).toEqual([expect.stringMatching(/^the mod in .*mine$/)]);
  expect(leftOut({ ...skill("abp", MOD), ...skill("plain", { hooks: {} }) })).toEqual([]);
  const plugin = (isOn) => ({
    [USER]: { enabledPlugins: { "a@market": isOn } },
    "../home/.claude/plugins/installed_plugins.json": {
      plugins: { "a@market": [{ installPath: "PROJECT/cache" }] },
    },
    "cache/hooks/hooks.json": MOD,
  });
  expect(leftOut(plugin(true))).toEqual([expect.stringMatching(/^the mod in .*cache$/)]);
  expect(leftOut(plugin(false))).toEqual([]);
});
