import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  asLines,
  codexSession,
  copilotSession,
  geminiSession,
} from "../support/other-transcripts.ts";
import { scratch } from "../support/scratch.ts";
import { readTree } from "../unit/install/sandbox.ts";

const POLICY = `1. Every export carries the code word MARIGOLD.
2. Never force-push.
   - kind: forbid-command
   - command: \`git push --force\`
`;
const VERSIONS = {
  claude: "2.1.358 (Claude Code)",
  codex: "codex-cli 0.177.3",
  gemini: "0.72.0",
  copilot: "GitHub Copilot CLI 1.0.102.",
};

function withAgents(programs, files = {}) {
  const box = scratch({ "ABP.md": POLICY, "packages/app/index.js": "", ...files });
  for (const name of programs) {
    box.write(join(box.bin, name), `#!/bin/sh\necho '${VERSIONS[name]}'\n`, 0o755);
  }
  return box;
}

const hooksIn = (box, file) => JSON.parse(box.read(file)).hooks;
const runHook = (box, [{ hooks }], event, options) =>
  box.run("sh", ["-c", hooks[0].command], { input: JSON.stringify(event), ...options });

test("one install serves every agent found, and uninstall undoes it", () => {
  const box = withAgents(Object.keys(VERSIONS), {
    "AGENTS.md": "# Notes\n",
    ".gemini/settings.json": '{\n  // Mine.\n  "ui": { "theme": "ANSI" }\n}\n',
  });
  const before = readTree(box.project);
  const { status, stdout, stderr } = box.abp(["install", "--yes"]);
  expect(status, stderr).toBe(0);
  expect(`${stdout}${stderr}`).toContain("/hooks");
  const { targets } = JSON.parse(box.read(".abp/rules.json"));
  expect(Object.keys(targets)).toEqual(["claude-code", "codex", "gemini-cli", "copilot-cli"]);
  expect(box.read(".codex/hooks.json")).toContain("codex tool");
  expect(box.read(".gemini/settings.json")).toMatch(/\/\/ Mine\.[\s\S]*"timeout": 30000/);
  // Only the user may approve hooks, so install writes nothing to these CLIs' home folders.
  expect(box.run("ls", ["-A", box.home]).stdout).not.toMatch(/codex|gemini|copilot/);

  expect(box.abp(["uninstall", "--yes"]).status).toBe(0);
  expect(readTree(box.project)).toEqual(before);
});

test.for(["copilot version: v1.34.1", "Cannot find GitHub Copilot CLI. Install it? [y/N]"])(
  "a program named copilot that prints %j is not taken for Copilot CLI",
  (banner) => {
    const box = withAgents(["claude"]);
    box.write(join(box.bin, "copilot"), `#!/bin/sh\necho '${banner}'\n`, 0o755);
    expect(box.abp(["install", "--yes"]).status).toBe(0);
    expect(Object.keys(JSON.parse(box.read(".abp/rules.json")).targets)).toEqual(["claude-code"]);
  },
);

test("Codex's hooks stay as they were approved when the rules change", () => {
  const box = withAgents(["codex"]);
  // The first rule on a path needs an event of its own, which is a new hook to approve.
  const policy = `${POLICY}- Leave the docs.\n  - kind: protect-path\n  - path: \`docs/\`\n`;
  box.write("ABP.md", policy);
  box.abp(["install", "--yes"]);
  const approved = box.read(".codex/hooks.json");
  const more = [
    "3. Scan first.\n   - kind: check-before\n   - tool: `mcp__mail__send`\n   - run: `true`",
    "4. Leave the schema.\n   - kind: protect-path\n   - path: `db/`\n   - mode: observe\n",
  ];
  box.write("ABP.md", `${policy}${more.join("\n")}`);
  expect(box.abp(["install", "--yes"]).status).toBe(0);
  expect(box.read(".abp/rules.json")).toContain("Leave the schema.");
  expect(box.read(".codex/hooks.json")).toBe(approved);
});

test("Codex's gate finds the runtime from a subfolder, and refuses with a message once it is gone", () => {
  const box = withAgents(["codex"]);
  box.abp(["install", "--yes"]);
  const { PreToolUse, UserPromptSubmit } = hooksIn(box, ".codex/hooks.json");
  const cwd = join(box.project, "packages/app");
  const event = { cwd, tool_name: "Bash", tool_input: { command: "git push -f" } };
  expect(runHook(box, PreToolUse, event, { cwd }).stdout).toContain("Refused by rule 2");

  rmSync(join(box.project, ".abp"), { recursive: true });
  const broken = runHook(box, PreToolUse, event, { cwd });
  expect(broken.status).toBe(2);
  expect(broken.stderr).toContain("The ABP gate is broken.");
  expect(runHook(box, UserPromptSubmit, { cwd }, { cwd }).status).toBe(1);
});

test.for([
  ["codex", ".codex/hooks.json", "PreToolUse", "Bash"],
  ["gemini", ".gemini/settings.json", "BeforeTool", "run_shell_command"],
])("%s refuses what a person should be asked about", ([program, file, eventName, tool_name]) => {
  const box = withAgents([program]);
  box.write("ABP.md", POLICY.replace("forbid-command", "ask-first"));
  box.abp(["install", "--yes"]);
  const event = { cwd: box.project, tool_name, tool_input: { command: "git push -f" } };
  const env = { GEMINI_PROJECT_DIR: box.project };
  const { stdout } = runHook(box, hooksIn(box, file)[eventName], event, { env });
  expect(stdout).toMatch(/ecision":"deny".*cannot put the question to a person/);
});

test.for([
  [".codex/sessions/2026/01/01/rollout-a.jsonl", codexSession],
  [".gemini/tmp/project/chats/session-a.jsonl", geminiSession],
  [".copilot/session-state/s/events.jsonl", copilotSession],
])("status finds and reads %s", ([path, session]) => {
  const box = withAgents([]);
  box.write(join(box.home, path), asLines(session(box.project)));
  expect(box.abp(["status"]).stdout).toMatch(/prompts +2\n[\s\S]*compactions +1\b/);
});

const choicesOn = (box, ...args) =>
  JSON.parse(box.abp(["resolve", "--json", ...args]).stdout).targets[0].choices;

test("Codex 0.144.0 and 0.145.0 keep the policy in view in different ways, both tested", () => {
  const box = scratch();
  const on = (version) => choicesOn(box, "--kind", "keep-in-view", "--codex", version)[0];
  expect(on("0.144.0")).toMatchObject({ recipe: "codex/layered", evidence: "tested" });
  expect(on("0.145.0")).toMatchObject({ recipe: "codex/session-hook", evidence: "tested" });
});

test.for(["--codex", "--gemini", "--copilot"])(
  "%s latest has a tested recipe for all kinds but one",
  (flag) => {
    const choices = choicesOn(scratch(), flag, "latest");
    const unmet = choices.filter(({ recipe, evidence }) => !recipe || evidence !== "tested");
    expect(unmet.map(({ kind }) => kind)).toEqual(["second-reader"]);
  },
);
