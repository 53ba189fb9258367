import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/system/package-files.ts";
import { forbid, ON_NEWEST, project } from "../support/installed.ts";

describe("two branches that each edit a rule and install", () => {
  const policy = (first, last) => `${first}- One.\n- Two.\n- Three.\n${last}`;
  const PATH_RULE = "- Keep it.\n  - kind: protect-path\n  - path: a.txt\n";
  const SECRET_RULE = "- Hide it.\n  - kind: protect-secret\n  - path: .env\n";

  function inConflict(ours, theirs, attributes = "") {
    const box = project({ "ABP.md": policy(forbid("git tag"), forbid("npm publish")) });
    const installAndCommit = () => {
      box.install();
      box.commit();
    };
    installAndCommit();
    box.git("switch", "-qc", "theirs");
    box.write("ABP.md", policy(forbid("git tag"), theirs));
    installAndCommit();
    box.git("switch", "-q", "main");
    box.write("ABP.md", policy(ours, forbid("npm publish")));
    installAndCommit();
    const line = box.hookLine("PreToolUse");
    box.write(".git/info/attributes", attributes);
    expect(box.git("merge", "theirs").stdout).toContain("CONFLICT");
    return { ...box, judge: (command) => box.gate(command, { line }) };
  }

  test.each([
    ["git", ""],
    ["a tool that leaves conflict markers", "* merge"],
  ])(
    "merged by %s, leave the agent working under both, until install mends it",
    (_, attributes) => {
      const { judge, install, commit, abp } = inConflict(
        forbid("git rebase"),
        forbid("yarn"),
        attributes,
      );
      expect(["git merge --abort", "git add -A", "ls"].map(judge)).toEqual([
        "allow",
        "allow",
        "allow",
      ]);
      for (const command of ["git rebase x", "yarn"]) expect(judge(command)).toMatch(/^deny/);
      expect(abp(["doctor", ...ON_NEWEST]).status).toBe(1);
      install();
      commit();
      expect(
        ["git rebase x", "yarn", "npm publish"].map((command) => judge(command).slice(0, 5)),
      ).toEqual(["deny:", "deny:", "allow"]);
      expect(abp(["doctor", ...ON_NEWEST]).status).toBe(0);
    },
  );

  test("whose hooks conflict too, are mended by install", () => {
    const { read, install, gate } = inConflict(PATH_RULE, SECRET_RULE);
    expect(read(".claude/settings.json")).toContain("<<<<<<<");
    install();
    for (const command of ["rm a.txt", "cat .env"]) expect(gate(command)).toMatch(/^deny/);
  });
});

test("a clone with core.autocrlf=true gives the same install as any other", () => {
  const box = project({ "CLAUDE.md": "# Notes\n" });
  const all = [...ON_NEWEST, "--codex", "latest", "--gemini", "latest"];
  box.install(...all);
  box.commit();
  box.git("clone", "-q", "-c", "core.autocrlf=true", ".", "../clone");
  expect(box.read("../clone/ABP.md")).toContain("\r\n");
  const { stdout } = box.abp(["install", "--yes", "--json", ...all], {
    cwd: join(box.folder, "clone"),
  });
  expect(JSON.parse(stdout).changes).toEqual([]);
});

describe("the project's own checks", () => {
  const EVERYTHING = `${forbid("git tag")}- Report.\n  - kind: canary\n${forbid("yarn")}  - recipe: claude-code/mod\n${forbid("npm")}  - recipe: claude-code/deny-command\n`;
  const ESLINT = 'import js from "@eslint/js";\n\nexport default [js.configs.recommended];\n';

  test.each([
    [
      "Prettier",
      ["prettier", "--check", "."],
      ["prettier", "--write", "."],
      { ".claude/settings.json": '{ "model": "opus" }\n' },
    ],
    [
      "Prettier with tabs",
      ["prettier", "--check", "."],
      ["prettier", "--write", "."],
      { ".prettierrc": '{ "useTabs": true, "proseWrap": "always" }' },
    ],
    [
      "Biome",
      ["biome", "check", "--error-on-warnings", "."],
      ["biome", "check", "--write", "."],
      { "biome.json": "{}" },
    ],
    [
      "ESLint",
      ["eslint", "--max-warnings", "0", "."],
      ["eslint", "--fix", "."],
      { "eslint.config.mjs": ESLINT },
    ],
    [
      "ESLint with only the root's config",
      ["eslint", "-c", "eslint.config.mjs", "--max-warnings", "0", "."],
      ["eslint", "-c", "eslint.config.mjs", "--fix", "."],
      { "eslint.config.mjs": "export default [{}];\n" },
    ],
  ])("%s passes after an install, and rewrites nothing", (_, check, fix, files) => {
    const box = project({
      "ABP.md": EVERYTHING,
      ".gitignore": "node_modules\n",
      "package.json": '{\n  "name": "a"\n}\n',
      ...files,
    });
    box.run("ln", ["-s", packageFile("node_modules"), "node_modules"]);
    const tool = ([name, ...args]) =>
      box.run(packageFile("node_modules", ".bin", name), args, { env: { PATH: process.env.PATH } });
    tool(fix);
    expect(tool(check).status).toBe(0);
    box.install(...ON_NEWEST, "--allow", "mods");
    box.commit();
    const { status, stdout, stderr } = tool(check);
    expect(status, (stdout + stderr).slice(0, 3000)).toBe(0);
    tool(fix);
    expect(box.git("status", "--porcelain").stdout).toBe("");
  });
});

describe("an install made by version 0.1.0", () => {
  const fixture = (name) =>
    JSON.parse(readFileSync(packageFile("tests/fixtures/install-0.1.0.json"), "utf8"))[name];
  const withOldInstall = () => project(fixture("after"));

  function expectRestored(box) {
    expect(box.abp(["uninstall", "--yes"]).status).toBe(0);
    const files = box.git("ls-files", "--others").stdout.trim().split("\n");
    expect(Object.fromEntries(files.map((file) => [file, box.read(file)]))).toEqual(
      fixture("before"),
    );
  }

  test("is read by doctor, and removed by uninstall", () => {
    const box = withOldInstall();
    const { status, stdout } = box.abp(["doctor", ...ON_NEWEST]);
    expect(status, stdout).toBe(0);
    expectRestored(box);
  });

  test("is upgraded by install, and then removed", () => {
    const box = withOldInstall();
    box.install();
    expect(JSON.parse(box.read(".claude/settings.json")).hooks.PreToolUse).toHaveLength(2);
    expect(
      box.gate("git tag v1", { line: box.hookLine("PreToolUse", ".claude/settings.local.json") }),
    ).toMatch(/^deny/);
    expect(box.abp(["doctor", ...ON_NEWEST]).status).toBe(0);
    expectRestored(box);
  });
});
