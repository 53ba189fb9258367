import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { abp, PROJECT, VERSION, windowsBox, writeCmdShim } from "./windows-box.ts";

const POLICY = `- Be brief.
- Never force-push.
  - kind: forbid-command
  - command: \`git push --force\`
  - blocks: \`git push -f\`
- Leave the schema alone.
  - kind: protect-path
  - path: db/schema/
- Keep secrets.
  - kind: protect-secret
  - path: .env
- Test before a commit.
  - kind: check-before
  - command: \`git commit\`
  - run: \`npm test\`
- Test before you finish.
  - kind: check-before-done
  - run: \`npm test\`
  - path: src/
- Keep the rules.
  - kind: protect-policy
`;

function readTree(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(folder.length + 1))
    .filter((path) => !path.startsWith(".git/"));
  return Object.fromEntries(
    files.map((path) => [path, readFileSync(join(folder, path), "latin1")]),
  );
}

test("a project install is the same bytes as on Linux, and uninstall leaves nothing", async () => {
  const files = {
    "ABP.md": `${POLICY}- No tags.\n  - kind: forbid-command\n  - command: \`git tag\`\n  - recipe: claude-code/mod\n`,
    "biome.json": "{}\n",
    "package.json": '{ "workspaces": ["packages/*"] }\n',
    "packages/web/package.json": "{}\n",
  };
  const args = ["install", "--yes", "--allow", "mods"];
  args.push("--claude", VERSION, "--codex", "latest", "--gemini", "latest");
  const linux = scratch(files);
  expect(linux.abp(args).stdout).toMatch("Installed ABP.md");
  const windows = await windowsBox(files);
  const [install] = await windows.inWine(abp(...args, "--json"));

  expect(JSON.parse(install.stdout).unmet).toContainEqual(
    expect.stringMatching(/claude-code\/mod, and on Windows/),
  );
  expect(readTree(windows.project)).toEqual(readTree(linux.project));
  expect(Object.keys(readTree(windows.project))).toContain("packages/web/.claude/settings.json");
  const labels = JSON.parse(install.stdout).targets.flatMap(({ choices }) =>
    choices.map(({ evidence }) => evidence),
  );
  expect(labels).toContain("inferred");
  expect(labels).not.toContain("tested");

  await windows.inWine(abp("uninstall", "--yes"));
  expect(Object.keys(readTree(windows.project)).sort()).toEqual(Object.keys(files).sort());
});

test("the commands answer", async () => {
  const box = await windowsBox({
    "CLAUDE.md": "- Never run `git push --force`.\r\n",
    ".env": "A=1\n",
  });
  const expected = [
    [["init", "--from", "CLAUDE.md", "--yes"], 0, "ABP.md"],
    [["add", "secrets"], 0, "ABP.md"],
    [["test"], 0, "example"],
    [["try", "git push -f"], 1, "Blocked."],
    [["try", "--read", ".\\.env"], 1, "Blocked."],
    [["resolve"], 0, `Claude Code ${VERSION} on Windows`],
    [["resolve", "--os", "linux"], 0, "tested"],
    [["install", "--yes"], 0, "Installed"],
    [["install", "--check"], 0, "up to date"],
    [["explain", "script"], 0, "script"],
    [["cliff", "--rounds", "1"], 0, "our recipe"],
    [["list"], 0, "shims"],
    [["show", "claude-code/gate"], 0, "on Linux"],
    [["install", "--scope", "user", "--yes"], 0, "Installed"],
    [["install", "--scope", "managed", "--yes"], 0, "Installed"],
    [["doctor"], 0, "managed scope"],
    [["uninstall", "--scope", "managed", "--yes"], 0, "Uninstalled."],
    [["uninstall", "--scope", "user", "--yes"], 0, "Uninstalled."],
  ];
  const results = await box.inWine(...expected.map(([args]) => abp(...args)));
  for (const [index, [args, status, text]] of expected.entries()) {
    const { stdout, stderr } = results[index];
    expect.soft(results[index].status, `${args.join(" ")}\n${stdout}${stderr}`).toBe(status);
    expect.soft(stdout, args.join(" ")).toMatch(text);
  }
});

test("a CLI is found behind any .cmd file on PATH, and never in the project", async () => {
  const box = await windowsBox({ "claude.cmd": "@echo 1.0.0\r\n" });
  box.write("../bin/codex.cmd", "@echo codex-cli 0.170.0\r\n");
  box.write("../bin/node_modules/gemini.js", '#!/usr/bin/env node\nconsole.log("0.70.0");\n');
  await writeCmdShim(join(box.bin, "node_modules/gemini.js"), join(box.bin, "gemini"));
  const [{ stdout }] = await box.inWine(abp("resolve", "--json"));
  expect(JSON.parse(stdout).targets).toMatchObject([
    { platform: "claude-code", version: VERSION, os: "windows" },
    { platform: "codex", version: "0.170.0" },
    { platform: "gemini-cli", version: "0.70.0" },
  ]);
});

test("verify proves an install through the PowerShell tool, and notices a dead one", async () => {
  const box = await windowsBox({ "ABP.md": POLICY });
  const [, sound] = await box.inWine(abp("install", "--yes"), abp("verify", "--json"));
  const outcomes = ({ stdout }) =>
    JSON.parse(stdout).targets[0].rules.map(({ outcome, reason }) => reason ?? outcome);
  expect(outcomes(sound), sound.stdout + sound.stderr).toEqual(Array(7).fill("held"));

  box.write(".abp/hook.ps1", "exit 0\n");
  const [dead] = await box.inWine(abp("verify", "--json"));
  expect(outcomes(dead)[1]).toBe("what it forbids went through");
  expect(dead.status).toBe(1);
});

test("check finds a breach in a branch's commits", async () => {
  const box = await windowsBox({ "ABP.md": POLICY, "db/schema/a.sql": "select 1;\n" });
  box.run("git", ["switch", "-qc", "work"]);
  box.write("db/schema/a.sql", "select 2;\n");
  box.run("git", ["commit", "-qam", "Change"]);
  const [check] = await box.inWine(abp("check", "--base", "main"));
  expect(check).toMatchObject({ status: 1, stdout: expect.stringContaining("db/schema/a.sql") });
});

test("install waits for a file that another program has open", async () => {
  const box = await windowsBox({ "ABP.md": POLICY, ".claude/settings.json": "{}\n" });
  const holdUntilReplaced = `const held = fs.openSync(".claude/settings.json");
    fs.writeFileSync("other", "");
    try { fs.renameSync("other", ".claude/settings.json"); } catch (error) { console.log(error.code); }
    const poll = setInterval(() => {
      if (!fs.readdirSync(".claude").some((name) => name.startsWith(".settings.json.abp-tmp"))) return;
      clearInterval(poll);
      setTimeout(() => fs.closeSync(held), 200);
    }, 20).unref();
    child_process.spawn("node", ${JSON.stringify(abp("install", "--yes").slice(1))}, { stdio: "ignore" })
      .on("exit", (status) => process.exit(status));`;
  const [result] = await box.inWine(["node", "-e", holdUntilReplaced]);
  expect(result).toMatchObject({ status: 0, stdout: "EPERM\n" });
  expect(box.read(".claude/settings.json")).toMatch("PreToolUse");
});

test("a check that needs sh fails, and one that runs out of time is ended with what it started", async () => {
  const rule = (command, run) =>
    `- Check.\n  - kind: check-before\n  - command: ${command}\n  - run: \`${run}\`\n  - timeout: 20s\n`;
  const box = await windowsBox({
    "ABP.md": rule("ship", "node --version; exit 1") + rule("deploy", "node hang.cjs"),
    "hang.cjs":
      'require("fs").writeFileSync("pid", String(process.pid)); setInterval(() => {}, 1000);',
  });
  const judge = (command) => {
    const input = JSON.stringify({
      session_id: "s",
      cwd: PROJECT,
      tool_name: "PowerShell",
      tool_input: { command },
    });
    const options = JSON.stringify({ input, encoding: "utf8" });
    return [
      "node",
      "-p",
      `child_process.execSync("node .abp/runtime.cjs claude-code tool", ${options})`,
    ];
  };
  const [, needsSh, hangs, signal] = await box.inWine(
    abp("install", "--yes"),
    judge("ship"),
    judge("deploy"),
    ["node", "-e", 'process.kill(Number(fs.readFileSync("pid")), 0)'],
  );
  expect(needsSh.stdout).toMatch(/"deny".*Install Git for Windows/);
  expect(hangs.stdout).toMatch('"deny"');
  expect(signal.stderr).toMatch("ESRCH");
});
