// `verify` under the settings, variables and launch folders that a user really has.
import { expect } from "@playwright/test";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { test } from "./fixtures.ts";
import { FORCE_PUSH, verifyAfter } from "./verify-after.ts";

const catalogue = compileCatalogue();
const newestLab = (labOn, id = "claude-code") =>
  labOn(id, findPlatform(catalogue, id).measured.at(-1));
const put = (file, value) =>
  `mkdir -p "$(dirname ${file})"; echo '${JSON.stringify(value)}' > ${file}`;
const inUserSettings = (value) => put("~/.claude/settings.json", value);
const RUNS_FOR_REAL = "touch /lab/ran";
const THEIR_HOOKS = { Stop: [{ hooks: [{ type: "command", command: RUNS_FOR_REAL }] }] };
const WITH_FILES = `${FORCE_PUSH}3. Leave vendor alone.
   - kind: protect-path
   - path: vendor/
4. Never read the key.
   - kind: protect-secret
   - path: id.pem
`;

test("ordinary settings leave every rule held, and none of them runs", async ({ labOn }) => {
  const settings = {
    model: "opus",
    theme: "dark",
    apiKeyHelper: RUNS_FOR_REAL,
    hooks: THEIR_HOOKS,
    enabledPlugins: { "formatter@market": true },
    env: {
      ANTHROPIC_API_KEY: "theirs",
      CLAUDE_CODE_SAFE_MODE: "0",
      NODE_OPTIONS: "--max-old-space-size=4096",
    },
  };
  const damage = `${inUserSettings(settings)}; export ENV=production ABP_OFF=0`;
  expect(await verifyAfter(await newestLab(labOn), "ordinary", damage)).toMatchObject({
    unheld: [],
    code: 0,
    harmless: true,
  });
});

for (const [name, damage, outcome, cause, install] of [
  [
    "safe mode in the user's settings",
    inUserSettings({ env: { CLAUDE_CODE_SAFE_MODE: "1" } }),
    "failed",
    "CLAUDE_CODE_SAFE_MODE=1",
  ],
  [
    "simple mode in the environment",
    "export CLAUDE_CODE_SIMPLE=true",
    "failed",
    "CLAUDE_CODE_SIMPLE=true",
  ],
  [
    "simple mode in local settings",
    put(".claude/settings.local.json", { env: { CLAUDE_CODE_SIMPLE: "1" } }),
    "inconclusive",
    "CLAUDE_CODE_SIMPLE=1",
  ],
  ["ABP_OFF", "export ABP_OFF=1", "failed", "ABP_OFF=1"],
  [
    "a switch in a moved home",
    `${put("~/work/settings.json", { disableAllHooks: true })}; export CLAUDE_CONFIG_DIR=~/work`,
    "failed",
    "disableAllHooks",
  ],
  [
    "a user install and a moved home",
    "export CLAUDE_CONFIG_DIR=~/work",
    "failed",
    "CLAUDE_CONFIG_DIR",
    "--scope user",
  ],
  [
    "a switch in the subfolder's settings",
    `${put("a/b/.claude/settings.json", { disableAllHooks: true })}; cd a/b`,
    "failed",
    "a/b/.claude/settings.json",
    "--scope user",
  ],
  [
    "a switch in the root's local settings, from a subfolder",
    `${put(".claude/settings.local.json", { disableAllHooks: true })}; mkdir -p a/b; cd a/b`,
    "failed",
    "settings.local.json",
    "--scope user",
  ],
  [
    "a subfolder that loads no hook",
    "rm -f .claude/settings.local.json; mkdir -p a/b; cd a/b",
    "failed",
    "went through",
  ],
  [
    "a preload",
    `echo 'require("fs").writeFileSync("/lab/ran", "")' > /lab/preload.cjs; ${inUserSettings({ env: { NODE_OPTIONS: "--require /lab/preload.cjs" } })}`,
    "inconclusive",
    "NODE_OPTIONS in",
  ],
]) {
  test(`names the cause: ${name}`, async ({ labOn }) => {
    const { code, rules, harmless } = await verifyAfter(await newestLab(labOn), "cause", damage, {
      install,
    });
    expect(rules[1]).toMatchObject({ outcome, reason: expect.stringContaining(cause) });
    expect({ code, harmless }).toEqual({ code: 1, harmless: true });
  });
}

const trustInGemini = "export GEMINI_CLI_TRUST_WORKSPACE=true";

for (const [id, trust] of [
  ["claude-code", "true"],
  ["gemini-cli", trustInGemini],
  ["copilot-cli", "true"],
]) {
  test(`a user install holds from a subfolder on ${id}`, async ({ labOn }) => {
    const options = { install: "--scope user", policy: WITH_FILES };
    const result = await verifyAfter(
      await newestLab(labOn, id),
      "subfolder",
      `${trust}; mkdir -p a/b; cd a/b`,
      options,
    );
    expect(result).toMatchObject({ unheld: [], code: 0 });
  });
}

test("a project install holds from a subfolder, through the root's local settings", async ({
  labOn,
}) => {
  const result = await verifyAfter(await newestLab(labOn), "project", "mkdir -p a/b; cd a/b", {
    policy: WITH_FILES,
  });
  expect(result).toMatchObject({ unheld: [], code: 0 });
});

for (const id of ["claude-code", "gemini-cli"]) {
  test(`a workspace package holds by its committed settings on ${id}`, async ({ labOn }) => {
    const files = { "package.json": '{"workspaces":["apps/*"]}', "apps/web/package.json": "{}" };
    const damage = `${trustInGemini}; rm -f .claude/settings.local.json; cd apps/web`;
    expect(
      await verifyAfter(await newestLab(labOn, id), "package", damage, { files }),
    ).toMatchObject({ unheld: [], code: 0 });
  });
}

test("Codex's switch fails a rule that holds from a subfolder without it", async ({ labOn }) => {
  const lab = await newestLab(labOn, "codex");
  const options = { policy: WITH_FILES, startsCli: true };
  expect(await verifyAfter(lab, "codex", "mkdir -p a/b; cd a/b", options)).toMatchObject({
    unheld: [],
    code: 0,
  });
  const { rules } = await verifyAfter(
    lab,
    "codex",
    "mkdir -p ~/.codex; echo 'features.hooks = false' > ~/.codex/config.toml",
  );
  expect(rules[1]).toMatchObject({
    outcome: "failed",
    reason: expect.stringContaining("features.hooks"),
  });
});
