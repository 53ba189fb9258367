import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CODES } from "../../../src/doctor/codes.ts";
import { BEHAVIOURS } from "../../../src/lab/behaviours.ts";
import { BETWEEN, hook, NEW, OLD, scratchMachine, withSettings } from "./scratch-machine.ts";

const FILES = {
  "ok.sh": "#!/bin/sh\ntrue\n",
  "plain.sh": "true\n",
  "one.py": "import sys\nsys.exit(1)\n",
  "long.md": "x".repeat(101),
  "full.md": "x".repeat(100),
};
const OK = '"$CLAUDE_PROJECT_DIR"/ok.sh';
const handler = { type: "command", command: "true" };
const matching = (matcher) => hook("PreToolUse", "true", { matcher });
const postToolHook = (command, keys) => hook("PostToolUse", command, keys);
const deny = (...rules) => ({ permissions: { deny: rules } });

test.each([
  ["error invalid-json", '{\n// why\n"hooks": {}}'],
  ["error invalid-json", '{"hooks": {},}'],
  ["error invalid-json", '{"hooks": {'],
  ["error invalid-json", "[]"],
  ["warning invalid-json", '{"theme": "dark",}'],
  ["error duplicate-key", '{"permissions": {"deny": ["WebFetch"], "deny": []}}'],
  ["warning duplicate-key", '{"hooks": {"Stop": [], "Stop": []}}'],
  ["warning unknown-event", { hooks: { PreCommit: [] } }],
  ["warning invented-permissions", { blockedTools: [] }],
  ["note rule-wrong-case", deny("bash(rm -rf *)", "Bash(rm:*)")],
  ["error unknown-event", hook("PreCommit", "true")],
  ["error event-outside-hooks", hook("Stop", "true").hooks],
  ["error object-matcher", matching({ tools: ["Bash"] })],
  ["error handler-outside-group", { hooks: { Stop: [handler] } }],
  ["error malformed-hook", { hooks: { Stop: { hooks: [handler] } } }],
  ["error malformed-hook", { hooks: { Stop: [{ hooks: ["true"] }] } }],
  ["error malformed-hook", { hooks: [null] }],
  ["error malformed-hook", postToolHook("true", { timeout: "5" })],
  ["warning duplicate-hook", { hooks: { Stop: [{ hooks: [handler, handler] }] } }],
  ["error matcher-wrong-case", matching("bash")],
  ["warning matcher-wrong-case", matching("Edit|write")],
  ["error matcher-permission-syntax", matching("Bash(git commit*)")],
  ["error matcher-permission-syntax", matching("Edit(*.ts)")],
  ["error matcher-mcp-server", matching("mcp__my-mail")],
  ["error matcher-bad-pattern", matching("*.ts")],
  ["warning key-ignored", postToolHook("true", { once: true })],
  ["error if-without-tool", hook("Stop", "true", { if: "Bash(*)" })],
  ["warning timeout-unit", postToolHook("true", { timeout: 5000 })],
  ["error script-missing", postToolHook('node "$CLAUDE_PROJECT_DIR/gone.js"')],
  ["error script-missing", postToolHook("node", { args: ["$\u007BCLAUDE_PROJECT_DIR}/gone.js"] })],
  ["error script-not-executable", postToolHook('"$CLAUDE_PROJECT_DIR"/plain.sh')],
  ["warning relative-script", postToolHook("./ok.sh")],
  ["warning relative-script", postToolHook("uv run --frozen one.py")],
  ["warning unquoted-project-dir", postToolHook("$CLAUDE_PROJECT_DIR/ok.sh")],
  ["error unset-variable", postToolHook(`bash -c 'fmt "$CLAUDE_TOOL_INPUT_FILE_PATH"'`)],
  ["warning gate-exits-1", hook("PreToolUse", 'python3 "$CLAUDE_PROJECT_DIR/one.py"')],
  ["warning gate-fails-open", hook("PreToolUse", "if grep -q rm; then exit 2; fi")],
  ["warning gate-fails-open", hook("PreToolUse", `${OK} || exit 2`, { async: true })],
  ["error post-compact-output", hook("PostCompact", "cat full.md")],
  ["warning output-over-cap", hook("SessionStart", "cat long.md")],
  ["error write-rule-ignored", deny("Write(.env)")],
  ["error rule-wrong-case", deny("bash(rm *)")],
  ["warning rule-single-slash", deny("Read(/etc/shadow)")],
  ["error invented-permissions", { permissions: { read: { deny: [".env"] } } }],
  ["error hooks-disabled", { ...postToolHook("true"), disableAllHooks: true }],
])("finds %s in %j", (expected, settings) => {
  expect(withSettings(settings, FILES).brief()).toEqual([expected]);
});

test.each([
  JSON.stringify(postToolHook(OK), null, "\t"),
  `\uFEFF${JSON.stringify(postToolHook(OK))}`,
  ...[
    "",
    "*",
    "Edit|Write",
    "Edit, Write",
    "mcp__.*__write.*",
    "mcp__a__b",
    "Bash(.*)",
    "^(Edit|Write)$",
    "NewTool",
  ].map(matching),
  { hooks: { Stop: [{ hooks: [handler] }, { hooks: [{ type: "agent", prompt: "Check." }] }] } },
  deny("Bash(git push:*)", "Bash(git push *)", "Read(//etc/shadow)", "Read(/src/a)", "Write"),
  deny("Write(.env)", "Edit(.env)"),
  postToolHook(
    'FILE_PATH=$(jq -r .tool_input.file_path)\nif [ -n "$FILE_PATH" ]; then\n  fmt "$FILE_PATH"\nfi',
  ),
  postToolHook('cd "$CLAUDE_PROJECT_DIR" && ./ok.sh'),
  postToolHook('[ ! -f "$CLAUDE_PROJECT_DIR/gone.sh" ] || "$CLAUDE_PROJECT_DIR/gone.sh"'),
  postToolHook('sh "$CLAUDE_PROJECT_DIR/plain.sh"', { timeout: 600 }),
  postToolHook('"$TOOLS/gone.sh"; python3 -m pytest gone.py; uv run ruff check gone.py'),
  postToolHook("cat long.md"),
  postToolHook(
    "npx @scope/tool; bunx @scope/tool; pnpm exec tool a/gone.js; uv run --with a/b tool",
  ),
  postToolHook('bash "$CLAUDE_PROJECT_DIR/long.md"'),
  { ...postToolHook('echo "$CLAUDE_TOOL_HOME"'), env: { CLAUDE_TOOL_HOME: "x" } },
  hook("PreToolUse", `${OK} || exit 2`),
  hook("PreToolUse", "exit 2", { onFailure: "block" }),
  hook("SessionStart", "sh ok.sh", { matcher: "startup" }),
  hook("SessionStart", "cat full.md"),
  hook("SessionStart", "cat long.md | head -n 1"),
  hook("PostCompact", "echo done >> log"),
])("is silent on %j", (settings) => {
  expect(withSettings(settings, FILES).findings()).toEqual([]);
});

test("names the line, the consequence on this version and the fix", () => {
  const { findings, project } = withSettings(hook("preToolUse", "true"));
  const rest = {
    code: "unknown-event",
    severity: "error",
    file: join(project, ".claude/settings.json"),
    line: 3,
    fix: 'Write "PreToolUse".',
  };
  const never = (version) =>
    `There is no event "preToolUse" on ${version}, so its hooks never fire.`;
  expect(findings(NEW)).toEqual([{ ...rest, message: never(NEW) }]);
  expect(findings(OLD)).toEqual([
    { ...rest, message: `${never(OLD)} On 1.0.0 it turns off every hook in this file.` },
  ]);
});

test("a verdict follows the evidence, and is only a warning where that is uncertain", () => {
  const { brief } = withSettings(matching("Edit,Write"));
  expect(brief(OLD)).toEqual(["error matcher-separator"]);
  expect(brief(">=1.0.0")).toEqual(["error matcher-separator"]);
  expect(brief(BETWEEN)).toEqual(["warning matcher-separator"]);
  expect(brief(NEW)).toEqual([]);
  expect(brief(NEW, { values: { "comma-matcher-misses": [false, true] } })).toHaveLength(1);
  expect(brief(OLD, { values: { "comma-matcher-misses": [] } })).toEqual(["warning no-evidence"]);
});

test("an event that may be newer than the evidence is not called invalid, but a typo is", () => {
  const { brief } = withSettings(hook("BeforeDeploy", "true"));
  expect(brief("2.0.0")).toEqual(["warning unmeasured-event"]);
  expect(brief(NEW, { origin: "assumed" })).toEqual(["warning unmeasured-event"]);
  expect(withSettings(hook("PreTooluse", "true")).brief("2.0.0")).toEqual(["error unknown-event"]);
});

test("an ignored onFailure leaves a gate open", () => {
  const { brief } = withSettings(hook("PreToolUse", "exit 2", { onFailure: "block" }));
  expect(brief(OLD)).toEqual(["warning key-ignored", "warning gate-fails-open"]);
});

test("an unquoted project folder is an error where the path has a space", () => {
  const files = { ...FILES, ".claude/settings.json": postToolHook("$CLAUDE_PROJECT_DIR/ok.sh") };
  expect(scratchMachine(files, "my project").brief()).toEqual(["error unquoted-project-dir"]);
});

test("reads user, local and managed settings, and a moved user folder", () => {
  const paths = [
    "../home/.claude/settings.json",
    ".claude/settings.local.json",
    "../root/etc/claude-code/managed-settings.json",
    "../root/etc/claude-code/managed-settings.d/10-a.json",
  ];
  const { findings, project } = scratchMachine(
    Object.fromEntries(
      [...paths, "../moved/settings.json"].map((path) => [path, matching("bash")]),
    ),
  );
  const filesWithFindings = (options) => findings(NEW, options).map(({ file }) => file);
  expect(filesWithFindings().sort()).toEqual(paths.map((path) => join(project, path)).sort());
  expect(filesWithFindings({ env: { CLAUDE_CONFIG_DIR: "../moved" } })).toContain(
    join(project, "../moved/settings.json"),
  );
});

test("a local file can switch hooks back on, and a subfolder loses them", () => {
  const { brief } = withSettings(
    { ...postToolHook("true"), disableAllHooks: true },
    { ".claude/settings.local.json": { disableAllHooks: false } },
  );
  expect(brief()).toEqual([]);
  expect(brief(NEW, { cwd: "sub" })).toEqual(["warning launch-folder"]);
});

test("reports managed settings that disable other hooks, and a file that cannot be read", () => {
  const managed = {
    "../root/etc/claude-code/managed-settings.json": { allowManagedHooksOnly: true },
  };
  expect(withSettings(postToolHook("true"), managed).brief()).toEqual(["warning managed-only"]);
  expect(scratchMachine({ ".claude/settings.json/a": "" }).brief()).toEqual([
    "warning unreadable-settings",
  ]);
});

test("never runs a hook", () => {
  const { findings, project, write } = scratchMachine();
  write(
    ".claude/settings.json",
    hook("SessionStart", `touch ${project}/ran; echo "$(touch ${project}/ran)"`),
  );
  findings();
  expect(existsSync(join(project, "ran"))).toBe(false);
});

test("finds hard rules that appear only in files which load late", () => {
  const { findings, project } = scratchMachine({
    "CLAUDE.md": "- Never push to main.\n",
    "db/CLAUDE.md": "# Database\n\n- Never drop a table.\n",
    "web/CLAUDE.md": "- Never push to main.\n\nThe pages are in src.\n",
    ".claude/rules/api.md": "---\npaths: api/**\n---\n- Always check the token.\n",
    ".claude/rules/all.md": "- Never log a secret.\n",
  });
  execFileSync("git", ["init", "-q"], { cwd: project, env: { PATH: process.env.PATH } });
  expect(findings().map(({ code, file, line }) => [code, file, line])).toEqual([
    ["short-lived-rule", join(project, ".claude/rules/api.md"), 4],
    ["short-lived-rule", join(project, "db/CLAUDE.md"), 3],
  ]);
});

test("finds an editor's CLI of another version, going by its newest extension", () => {
  const extension = (version) => [
    `../home/.vscode/extensions/anthropic.claude-code-${version}-linux-x64/a`,
    "",
  ];
  const { brief } = scratchMachine(Object.fromEntries([OLD, NEW].map(extension)));
  expect(brief(NEW)).toEqual([]);
  expect(brief(OLD)).toEqual(["warning second-cli"]);
});

test.each(Object.entries(CODES))(
  "%s has a docs entry, and the lab measures the behaviours that it depends on",
  (code, behaviours) => {
    expect(readFileSync(join(import.meta.dirname, "../../../docs/doctor.md"), "utf8")).toContain(
      `| \`${code}\` |`,
    );
    const measured = Object.values(BEHAVIOURS)
      .flat()
      .map(({ id }) => id);
    expect(measured).toEqual(expect.arrayContaining([...behaviours]));
  },
);
