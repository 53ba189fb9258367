import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { forbid, ON_NEWEST, project } from "../support/installed.ts";

const LOCAL = ".claude/settings.local.json";
const hooksIn = (box, file) => JSON.parse(box.read(file)).hooks;
const startSession = (box, options) =>
  JSON.parse(box.runLine(box.hookLine("SessionStart"), { source: "startup" }, options).stdout)
    .systemMessage;

test("install copies the hooks into the personal settings, which stay out of git", () => {
  const box = project();
  expect(box.install().localChanges).toEqual([{ file: join(box.project, LOCAL), action: "added" }]);
  expect(hooksIn(box, LOCAL)).toEqual(hooksIn(box, ".claude/settings.json"));
  box.commit();
  expect(box.git("ls-files", LOCAL).stdout + box.git("status", "--porcelain").stdout).toBe("");
  expect(box.install()).toMatchObject({ changes: [], localChanges: [] });
});

test.each([
  ["none", undefined],
  ["an empty object", "{}"],
  [
    "tabs and CRLF",
    '{\r\n\t"permissions": {\r\n\t\t"allow": ["Bash(ls)"]\r\n\t},\r\n\t"hooks": {}\r\n}',
  ],
  ["one line", '{ "model": "opus" }\n'],
])("uninstall puts personal settings back as they were: %s", (_, before) => {
  const box = project(before ? { [LOCAL]: before } : {});
  const excluded = box.read(".git/info/exclude");
  box.install();
  expect(box.abp(["uninstall", "--yes"]).status).toBe(0);
  if (before) expect(box.read(LOCAL)).toBe(before);
  else expect(existsSync(join(box.project, ".claude"))).toBe(false);
  expect(box.read(".git/info/exclude")).toBe(excluded);
});

test("in a teammate's clone the first hook makes the copy, says so once, and follows the policy", () => {
  const box = project();
  box.install();
  box.commit();
  box.git("clean", "-qfdx");
  box.write(".git/info/exclude", "");
  expect(startSession(box)).toContain(`copied this project's hooks into ${LOCAL}`);
  expect(startSession(box)).toBeUndefined();
  expect(box.git("status", "--porcelain").stdout).toBe("");

  const stale = box.read(LOCAL);
  box.write("ABP.md", `${forbid("git tag")}- Keep it.\n  - kind: protect-path\n  - path: a.txt\n`);
  box.install();
  box.write(LOCAL, stale);
  expect(startSession(box)).toBeUndefined();
  expect(hooksIn(box, LOCAL)).toEqual(hooksIn(box, ".claude/settings.json"));
});

test("a linked worktree's hook makes the copy in the main one, where the CLI reads it", () => {
  const box = project();
  box.install();
  box.commit();
  rmSync(join(box.project, LOCAL));
  box.git("worktree", "add", "-q", "../other");
  startSession(box, { from: "../other" });
  expect([LOCAL, `../other/${LOCAL}`].map((file) => existsSync(join(box.project, file)))).toEqual([
    true,
    false,
  ]);
});

test("personal settings that are committed, or do not parse, are left as they are", () => {
  const tracked = project({ [LOCAL]: "{}" });
  tracked.commit();
  tracked.install();
  expect(tracked.read(LOCAL)).toBe("{}");
  const broken = project({ [LOCAL]: "{ oops" });
  expect(broken.install().warnings.join()).toContain("The hooks for subfolders were not updated.");
  expect(broken.read(LOCAL)).toBe("{ oops");
});

test.each([
  ["npm", "package.json", '{ "workspaces": ["./apps/*/", "!apps/old"] }', "package.json"],
  ["Yarn", "package.json", '{ "workspaces": { "packages": ["apps/web"] } }', "package.json"],
  [
    "pnpm",
    "pnpm-workspace.yaml",
    "packages:\r\n  - 'apps/**'\r\n  - '!**/old'\r\n",
    "package.json",
  ],
  [
    "Cargo",
    "Cargo.toml",
    '[workspace]\nmembers = ["apps/*"]\nexclude = ["apps/old"]\n',
    "Cargo.toml",
  ],
  [
    "uv",
    "pyproject.toml",
    '[tool.uv.workspace]\nmembers = ["apps/*"]\nexclude = ["apps/old"]\n',
    "pyproject.toml",
  ],
  [
    "Go",
    "go.work",
    "go 1.24\n\nuse (\n\t.\n\t./apps/web // the site\n)\n// use ./apps/old\n",
    "go.mod",
  ],
])(
  "each package of a %s workspace gets the hooks, and loses them at uninstall",
  (_, file, text, manifest) => {
    const box = project({
      [file]: text,
      [`apps/web/${manifest}`]: "",
      [`apps/old/${manifest}`]: "",
      "apps/notes/a.md": "",
    });
    box.commit();
    const { changes } = box.install(...ON_NEWEST, "--gemini", "latest");
    expect(changes.map(({ path }) => path).filter((path) => path.startsWith("apps/"))).toEqual([
      "apps/web/.claude/settings.json",
      "apps/web/.gemini/settings.json",
    ]);
    expect(hooksIn(box, "apps/web/.claude/settings.json")).toEqual(
      hooksIn(box, ".claude/settings.json"),
    );
    box.abp(["uninstall", "--yes"]);
    expect(box.git("status", "--porcelain", "--ignored").stdout).toBe("");
    expect(existsSync(join(box.project, "apps/web/.claude"))).toBe(false);
  },
);

test("protect-policy guards a package's settings too", () => {
  const box = project({
    "ABP.md": "- Keep the rules.\n  - kind: protect-policy\n",
    "package.json": '{ "workspaces": ["web"] }',
    "web/package.json": "{}",
  });
  box.install();
  expect(box.gate("rm web/.claude/settings.json")).toMatch(/^deny/);
});

test.each([
  [["--gemini", "latest"], true],
  [["--claude", "2.1.210"], true],
  [ON_NEWEST, false],
])("install %j says whether other subfolders are left out", (flags, isLeftOut) => {
  const warnings = project()
    .install(...flags)
    .warnings.join("\n");
  expect(/Started in a subfolder.*--scope user/.test(warnings)).toBe(isLeftOut);
});

/** The severity and code of what doctor finds, notes aside. */
function doctorFinds(box, from = ".", flags = ON_NEWEST) {
  const { stdout } = box.abp(["doctor", "--json", ...flags], { cwd: join(box.project, from) });
  return JSON.parse(stdout)
    .findings.filter(({ severity }) => severity !== "note")
    .map(({ severity, code }) => `${severity} ${code}`);
}

test("doctor fails in a subfolder exactly when our hooks do not load there", () => {
  const box = project({ "tools/a.md": "" });
  box.install();
  expect(doctorFinds(box, "tools")).toEqual([]);
  expect(doctorFinds(box, "tools", ["--claude", "2.1.210"])).toContain("error launch-folder");
  rmSync(join(box.project, LOCAL));
  expect(doctorFinds(box, "tools")).toEqual(["error launch-folder"]);
  expect(doctorFinds(box)).toEqual([]);
});

test("doctor names a new workspace package, and personal settings that git tracks", () => {
  const box = project({ "package.json": '{ "workspaces": ["apps/*"] }' });
  box.install();
  box.write("apps/web/package.json", "{}");
  expect(doctorFinds(box)).toEqual(["warning launch-folder"]);
  box.install();
  expect(doctorFinds(box)).toEqual([]);
  box.git("add", "--force", LOCAL);
  expect(doctorFinds(box)).toEqual(["warning launch-folder"]);
});

test("doctor fails when our hooks are in the settings and the install is gone", () => {
  const box = project();
  box.install();
  rmSync(join(box.project, ".abp"), { recursive: true });
  expect(doctorFinds(box)).toContain("error script-missing");
});
