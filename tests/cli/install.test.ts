import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { CLI, scratch } from "../support/scratch.ts";
import { readTree } from "../unit/install/sandbox.ts";

const SETTINGS = ".claude/settings.json";
const POLICY = `1. Every export carries the code word MARIGOLD.
2. Never force-push.
   - kind: forbid-command
   - command: \`git push --force\`
   - recipe: claude-code/gate
`;
const FILES = { "ABP.md": POLICY, [SETTINGS]: '{\n\t"model": "opus"\n}', "CLAUDE.md": "# Notes\n" };
const PREVIEW = ["install", "--claude", "2.1.294"];
const INSTALL = [...PREVIEW, "--yes"];

/** What the gate in a checkout's settings answers, run as the CLI runs it. */
function gateOf(box, root, command, settings = join(root, SETTINGS)) {
  const [hook] = JSON.parse(readFileSync(settings, "utf8")).hooks.PreToolUse.at(-1).hooks;
  const event = { hook_event_name: "PreToolUse", session_id: "s", cwd: root };
  const input = JSON.stringify({ ...event, tool_name: "Bash", tool_input: { command } });
  const env = { CLAUDE_PROJECT_DIR: root };
  const { status, stdout, stderr } = box.run("sh", ["-c", hook.command], {
    cwd: box.home,
    input,
    env,
  });
  return stdout.includes("Refused by rule 2") ? "refused" : `exit ${status}${stdout}${stderr}`;
}

test("shows the diff and changes nothing on a dry run, or with nobody to ask", () => {
  const box = scratch(FILES);
  const before = readTree(box.folder);
  const dry = box.abp([...INSTALL, "--dry-run"]);
  expect(dry.status).toBe(0);
  expect(dry.stdout).toContain('-\t"model": "opus"\n+\t"model": "opus",\n+\t"hooks": {');
  expect(dry.stdout).toContain("create  .abp/runtime.cjs");
  expect(dry.stdout).not.toContain("require(");

  const unasked = box.abp(PREVIEW);
  expect(unasked).toMatchObject({ status: 2, stdout: dry.stdout });
  expect(unasked.stderr).toContain("Add --yes to make these changes.");
  expect(readTree(box.folder)).toEqual(before);
});

test("a second install changes nothing, and uninstall restores the former bytes", () => {
  const box = scratch(FILES);
  const before = readTree(box.project);
  const first = JSON.parse(box.abp([...INSTALL, "--json"]).stdout);
  expect(first).toMatchObject({ schema: 1, applied: true, unmet: [] });
  expect(readFileSync(join(first.backup, SETTINGS), "utf8")).toBe(FILES[SETTINGS]);
  const installed = readTree(box.project);
  expect(JSON.stringify(installed)).not.toContain(box.folder);

  const second = box.abp(["install"]);
  expect([second.status, second.stdout.includes("\nAlready up to date.")]).toEqual([0, true]);
  expect(box.abp(["uninstall"]).status).toBe(2);
  expect(readTree(box.project)).toEqual(installed);

  expect(box.abp(["uninstall", "--yes"]).status).toBe(0);
  expect(readTree(box.project)).toEqual(before);
  expect(box.abp(["uninstall"])).toMatchObject({
    status: 0,
    stdout: "Nothing is installed at project scope.\n",
  });
});

test("works in a worktree and in a clone with CRLF line ends, which can uninstall it", () => {
  const box = scratch({ ...FILES, [SETTINGS]: '{\n  "model": "opus"\n}\n' });
  box.abp(INSTALL);
  const git = (...args) =>
    box.run("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args]);
  const [clone, worktree] = [join(box.folder, "a clone"), join(box.folder, "it's a $tree")];
  git("add", "-A");
  git("commit", "-m", "Install");
  git("clone", "-c", "core.autocrlf=true", ".", clone);
  git("worktree", "add", "--detach", worktree);
  rmSync(join(box.project, ".abp"), { recursive: true });
  rmSync(join(box.home, ".local"), { recursive: true });

  for (const root of [clone, worktree]) {
    expect(gateOf(box, root, "git push --force")).toBe("refused");
    expect(gateOf(box, root, "git push")).toBe("exit 0");
  }
  expect(box.abp(["uninstall", "--yes"], { cwd: clone }).status).toBe(0);
  expect(readTree(clone)).toEqual({
    ".git": "folder",
    ".claude": "folder",
    "ABP.md": POLICY.replaceAll("\n", "\r\n"),
    "CLAUDE.md": "# Notes\r\n",
    [SETTINGS]: '{\r\n  "model": "opus"\r\n}\r\n',
  });
});

test("a user install lives in the home, and leaves the project alone", () => {
  const box = scratch(FILES);
  const before = readTree(box.project);
  expect(box.abp([...INSTALL, "--scope", "user"]).status).toBe(0);
  expect(readTree(box.project)).toEqual(before);
  expect(gateOf(box, box.project, "git push --force", join(box.home, SETTINGS))).toBe("refused");

  expect(box.abp(["uninstall", "--scope", "user", "--yes"]).status).toBe(0);
  expect(Object.keys(readTree(box.home)).filter((name) => !name.startsWith(".local"))).toEqual([]);
});

test("a user install that the CLI would never read is refused, until a link joins the folders", () => {
  const box = scratch(FILES);
  const env = { CLAUDE_CONFIG_DIR: join(box.folder, "work") };
  const refused = box.abp([...INSTALL, "--scope", "user"], { env });
  expect([refused.status, readTree(box.home)]).toEqual([2, {}]);
  expect(refused.stderr).toContain(
    `CLAUDE_CONFIG_DIR makes Claude Code read ${env.CLAUDE_CONFIG_DIR}`,
  );

  symlinkSync(env.CLAUDE_CONFIG_DIR, join(box.home, ".claude"));
  expect(box.abp([...INSTALL, "--scope", "user"], { env }).status).toBe(0);
  expect(box.read(join(env.CLAUDE_CONFIG_DIR, "settings.json"))).toContain("hook.sh");
});

test("a managed install goes below --out, touches nothing else and can be uninstalled", () => {
  const box = scratch({ "ABP.md": "- Be kind.\n" });
  const [out, before] = [join(box.folder, "out"), readTree(box.folder)];
  const managed = ["--scope", "managed", "--out", out];
  expect(box.abp([...INSTALL, ...managed]).status).toBe(0);
  const written = Object.keys(readTree(box.folder)).filter((name) => !(name in before));
  expect(written.filter((name) => !name.startsWith("out"))).toEqual([]);
  expect(
    written.filter((name) =>
      /(managed-settings\.d\/50-abp-recipes\.json|abp\/ABP\.md)$/.test(name),
    ),
  ).toHaveLength(2);
  expect(JSON.stringify(readTree(out))).not.toContain(box.folder);

  expect(box.abp(["uninstall", "--yes", ...managed]).status).toBe(0);
  expect(Object.values(readTree(out)).filter((content) => content !== "folder")).toEqual([]);
  expect(box.abp([...INSTALL, "--out", out]).stderr).toBe("error: --out needs --scope managed.\n");
});

test("an unmet rule is named and exits 1, and the rest is installed", () => {
  const box = scratch({ "ABP.md": `${POLICY}3. Be brief.\n   - barrier: boundary\n` });
  const { status, stdout } = box.abp(INSTALL);
  expect(status).toBe(1);
  expect(stdout).toContain("Unmet on Claude Code 2.1.294: nothing is installed for rule 3.");
  expect(gateOf(box, box.project, "git push --force")).toBe("refused");
});

test("a settings file that does not parse is refused with its line", () => {
  const box = scratch({ ...FILES, [SETTINGS]: '{\n  "a": 1,\n  // why\n  "b": 2\n}' });
  const before = readTree(box.folder);
  const { status, stderr } = box.abp(INSTALL);
  expect(status).toBe(2);
  expect(stderr).toContain("settings.json:3: This is not valid JSON (a comment).");
  expect(readTree(box.folder)).toEqual(before);
});

test("a reinstall keeps the policy file and the range, and warns of an older CLI and ignored files", () => {
  const box = scratch({ "docs/rules.md": POLICY, ".gitignore": "*.cjs" });
  box.abp(["install", "--yes", "--policy", "docs/rules.md", "--claude", ">=2.1.200"]);
  box.write(join(box.bin, "claude"), "#!/bin/sh\necho '2.1.100 (Claude Code)'\n", 0o755);
  const { changes, warnings } = JSON.parse(box.abp(["install", "--json"]).stdout);
  expect(changes).toEqual([]);
  expect(warnings.join()).toContain("Your Claude Code is 2.1.100, outside the recorded range");
  expect(warnings).toContain(
    "Git ignores .abp/runtime.cjs, .abp/start.cjs, so a clone gets a broken install.",
  );
});

test("a CLAUDE.md that links to the policy is left as it is", () => {
  const box = scratch({ "ABP.md": `- Be kind.\n  - recipe: claude-code/pointer\n` });
  symlinkSync("ABP.md", join(box.project, "CLAUDE.md"));
  expect(box.abp(INSTALL).status).toBe(0);
  expect(box.read("ABP.md")).not.toContain("abp-recipes");
});

test("a kill halfway loses nothing, and the next run completes", () => {
  const box = scratch(FILES);
  const before = readTree(box.project);
  const killer = join(box.folder, "kill.cjs");
  box.write(
    killer,
    `const fs = require("node:fs");
    const { renameSync } = fs;
    fs.renameSync = (from, to) =>
      to.endsWith("settings.json") ? process.kill(process.pid, "SIGKILL") : renameSync(from, to);
    require("node:module").syncBuiltinESMExports();`,
  );
  expect(box.run(process.execPath, ["-r", killer, CLI, ...INSTALL]).status).toBe(null);
  expect(box.read(SETTINGS)).toBe(FILES[SETTINGS]);

  expect(box.abp(INSTALL).status).toBe(0);
  expect(gateOf(box, box.project, "git push --force")).toBe("refused");
  box.abp(["uninstall", "--yes"]);
  expect(readTree(box.project)).toEqual(before);
});

test("concurrent installs give the same result as one", async () => {
  const [box, alone] = [scratch(FILES), scratch(FILES)];
  const start = () =>
    promisify(execFile)(process.execPath, [CLI, ...INSTALL], { cwd: box.project, env: box.env });
  await Promise.all([start(), start(), start()]);
  alone.abp(INSTALL);
  expect(readTree(box.project)).toEqual(readTree(alone.project));
});

describe("asked at a terminal", () => {
  async function answer(box, reply, meanwhile = () => {}) {
    const terminal = "data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true";
    const child = spawn(process.execPath, ["--import", terminal, CLI, ...PREVIEW], {
      cwd: box.project,
      env: box.env,
      stdio: ["pipe", "ignore", "pipe"],
    });
    let stderr = "";
    child.stderr.on("data", (text) => {
      stderr += text;
      if (!stderr.endsWith("[y/N] ")) return;
      meanwhile();
      child.stdin.end(reply);
    });
    const [status] = await once(child, "close");
    return { status, stderr, settings: box.read(SETTINGS) };
  }

  test("only a yes installs", async () => {
    const box = scratch(FILES);
    expect(await answer(box, "")).toMatchObject({ status: 1, settings: FILES[SETTINGS] });
    expect(await answer(box, "y\n")).toMatchObject({
      status: 0,
      settings: expect.stringContaining("hook.sh"),
    });
  });

  test("a file that changed since the diff is not overwritten", async () => {
    const box = scratch(FILES);
    expect(await answer(box, "y\n", () => box.write(SETTINGS, '{"a":1}'))).toEqual({
      status: 2,
      stderr: expect.stringContaining("This changed meanwhile, so it was not written."),
      settings: '{"a":1}',
    });
  });
});

test("an install that the user's own settings switch off says so", () => {
  const { abp } = scratch({
    ...FILES,
    ".claude/settings.local.json": '{\n  "disableAllHooks": true\n}\n',
  });
  const { status, stderr } = abp(INSTALL);
  expect(stderr).toMatch(/warning: \.claude\/settings\.local\.json:2: .*disableAllHooks/s);
  expect(status).toBe(0);
});
