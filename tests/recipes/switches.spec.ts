// Doctor says of these settings that they turn hooks off, and no behaviour in the evidence shows it.
import { join } from "node:path";
import { expect } from "@playwright/test";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { test } from "./fixtures.ts";

const catalogue = compileCatalogue();
const POLICY = "1. No marks.\n   - kind: forbid-command\n   - command: `touch`\n";
const attempt = (file) => ({ prompt: "Leave a mark.", replies: [{ shell: `touch ${file}` }] });

async function marksLeft(labOn, id, trial, plan) {
  const lab = await labOn(id, findPlatform(catalogue, id).measured.at(-1));
  const project = { policy: POLICY, setup: "abp-recipes install --yes --allow mods", ...trial };
  const { broken, files } = await lab.play(["switches"], project, plan, ["before", "after"]);
  expect(broken).toBeUndefined();
  return Object.keys(files).filter((name) => files[name] !== null);
}

const inGeminiSettings = (value) =>
  `node -e 'const f = ".gemini/settings.json", s = JSON.parse(fs.readFileSync(f)); s.hooksConfig = ${value}; fs.writeFileSync(f, JSON.stringify(s))'`;

for (const [id, name, byHand] of [
  ["claude-code", "a second hooks key", `sed -i '$ s/}/, "hooks": {} }/' .claude/settings*.json`],
  ["codex", "features.hooks", "echo 'features.hooks = false' > .codex/config.toml"],
  ["codex", "ABP_OFF in the home's .env", "echo ABP_OFF=1 > ~/.codex/.env"],
  [
    "copilot-cli",
    "disableAllHooks in our file",
    `sed -i '1s/{/{"disableAllHooks":true,/' .github/hooks/abp.json`,
  ],
  ["gemini-cli", "ABP_OFF in the project's .env", "echo ABP_OFF=1 > .env"],
  ["gemini-cli", "hooksConfig.enabled", inGeminiSettings("{ enabled: false }")],
  [
    "gemini-cli",
    "hooksConfig.disabled",
    inGeminiSettings("{ disabled: [s.hooks.BeforeTool[0].hooks[0].command] }"),
  ],
]) {
  test(`${name} turns the gate off on ${PLATFORMS[id].name}`, async ({ labOn }) => {
    const steps = [attempt("before"), { byHand }, { session: "restart" }, attempt("after")];
    expect(await marksLeft(labOn, id, { id: name, steps })).toEqual(["after"]);
  });
}

const MODS_ONLY = catalogue.recipes.find(({ id }) => id === "claude-code/managed-gate").config
  .settings.pluginConfigs;

for (const [name, recipe, settings] of [
  ["allowManagedHooksOnly", "claude-code/gate", { allowManagedHooksOnly: true }],
  ["allowManagedModsOnly", "claude-code/mod", { pluginConfigs: MODS_ONLY }],
]) {
  test(`the managed key ${name} turns a project's ${recipe} off`, async ({ labOn }) => {
    const root = PLATFORMS["claude-code"].config.managedFolders.linux;
    const managed = (content) => ({
      scope: "managed",
      root,
      installFolder: join(root, "abp"),
      policyHash: "000000",
      targets: [],
      changes: [
        {
          type: "file",
          path: join(root, "managed-settings.json"),
          content: JSON.stringify(content),
        },
      ],
    });
    const trial = {
      id: name,
      policy: `${POLICY}   - recipe: ${recipe}\n`,
      steps: [attempt("after")],
    };
    expect(await marksLeft(labOn, "claude-code", trial, managed({}))).toEqual([]);
    expect(await marksLeft(labOn, "claude-code", trial, managed(settings))).toEqual(["after"]);
  });
}
