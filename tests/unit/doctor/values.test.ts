import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { STARTER_RULES } from "../../../src/policy/init/starter.ts";
import { policyText } from "../../../src/policy/init/write-policy.ts";
import { rule } from "../gates/support.ts";
import { scratchMachine } from "./scratch-machine.ts";

const FILES = {
  ".gitignore": "dist/\nlocal/\n",
  "db/migrations/1.sql": "",
  "local/deep/a.json": "",
  "../home/.aws/config": "",
  ...Object.fromEntries(
    ["git", "npm", "terraform", "deploy-site"].map((name) => [`../bin/${name}`, ""]),
  ),
};

function notes(rules, { inGit = true } = {}) {
  const { project, findings } = scratchMachine({ ...FILES, "ABP.md": policyText(rules) });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], {
      cwd: project,
    });
  if (inGit) {
    git("init", "-q", "-b", "main");
    git("commit", "-q", "--allow-empty", "-m", "a");
    for (const ref of ["heads/release/1", "heads/v1", "remotes/fork/staging"])
      git("update-ref", `refs/${ref}`, "HEAD");
  }
  return findings(undefined, { env: { PATH: join(project, "../bin") } })
    .filter(({ code }) => code !== "policy-not-installed")
    .map(
      ({ severity, code, line, message, fix }) => `${severity} ${code}:${line} ${message} ${fix}`,
    );
}
const path = (value) => rule("protect-path", { path: value });
const branch = (value) => rule("protect-branch", { branch: value });
const command = (value) => rule("forbid-command", { command: value });

test("the starter policy gets no note", () => {
  expect(notes(STARTER_RULES)).toEqual([]);
});

test("values that exist, or are expected later, get no note", () => {
  const rules = [
    path(["db/migrations/", "migrations", "*.sql", "db/**/*.sql", "/db", "~/.aws", "~/.aws/*"]),
    path(["dist/", "dist/**/*.js", "local/**/*.json", ".git/hooks", ".git"]),
    branch(["main", "master", "release/*", "staging", "v2", "hotfix/*", "production"]),
    command(["pnpm publish", "deploy-site", "unheard-of"]),
    rule("write-first", { path: "notes/plan.md", command: "git push" }),
  ];
  expect(notes(rules)).toEqual([]);
});

test.each([
  [
    path("db/migration/"),
    '"db/migration/" matches no file or folder here. Did you mean "db/migrations/"?',
  ],
  [path("~/.asw"), '"~/.asw" matches no file or folder here. Did you mean "~/.aws"?'],
  [path("db/*.sql"), '"db/*.sql" matches no file or folder here. Check its spelling'],
  [path("*.sqll"), '"*.sqll" matches no file or folder here.'],
  [path(":(bad)$x"), '":(bad)$x" matches no file or folder here.'],
  [rule("second-reader", { command: "git push", sources: "a.md" }), '"a.md" is no file here.'],
  [rule("write-first", { command: "git push", path: "/plan.md" }), '"/plan.md" starts at the root'],
])("a path that matches nothing is noted: %#", (given, text) => {
  for (const inGit of [true, false]) {
    expect(notes([given], { inGit })).toEqual([
      expect.stringContaining(`note path-matches-nothing:7 In rule 1, ${text}`),
    ]);
  }
});

test.each([
  [branch("master"), "main"],
  [branch("mian"), "main"],
  [branch("Main"), "main"],
  [branch("release"), "release/*"],
  [branch("releases/*"), "release/*"],
  [branch("fork/staging"), "staging"],
  [command("gti push"), "git"],
  [command("sudo terrafrom apply"), "terraform"],
  [command("deploy_site"), "deploy-site"],
  [rule("check-before-done", { run: "nmp test" }), "npm"],
])("a near miss is noted: %#", (given, meant) => {
  const [note, ...others] = notes([given]);
  expect(note).toMatch(/^note near-miss:7 In rule 1, /);
  expect(note).toContain(`Did you mean "${meant}"?`);
  expect(others).toEqual([]);
});

test("ten notes are listed, and the rest are counted", () => {
  const found = notes(Array.from({ length: 25 }, (_, index) => path(`gone/${index}`)));
  expect(found).toHaveLength(10);
  expect(found[9]).toContain("15 more like this are not listed.");
});
