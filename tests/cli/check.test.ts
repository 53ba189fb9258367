import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { branchFrom } from "../support/branch.ts";

const rule = (id, kind, ...keys) =>
  [`- The ${id} rule.`, `id: ${id}`, `kind: ${kind}`, ...keys].join("\n  - ");

const FOCUS = rule("focus", "forbid-content", "pattern: `\\.only\\(.*`", "path: `tests/`");

const POLICY = [
  "- Be kind.",
  rule("vendor", "protect-path", "path: `vendor/`", "except: `vendor/README.md`"),
  rule("migrations", "protect-path", "path: `db/migrations/`", "allow: create"),
  FOCUS,
  rule("licence", "require-content", "path: `src/`", "pattern: `SPDX`"),
  rule("version", "protect-content", "path: `package.json`", 'pattern: `"version":`'),
  rule("schema", "change-together", "path: `db/schema.sql`", "with: `db/migrations/`"),
  rule("notes", "never-commit", "path: `notes/`"),
  rule("message", "commit-message", "pattern: `^(feat|fix): `", "forbid: `WIP|[0-9a-f]{40}`"),
  rule("policy", "protect-policy"),
  rule("secret", "protect-secret", "path: `.env`, `vault.enc`"),
  rule("lock", "protect-path", "path: `pnpm-lock.yaml`", "written-by: `pnpm`"),
  rule("deploy", "ask-first", "path: `deploy/`"),
  rule("push", "forbid-command", "command: `git push --force`"),
  rule("done", "check-before-done", "run: `touch ran`"),
  rule("profile", "protect-path", "path: `~/.bashrc`"),
].join("\n");

const OLD_TEST = "one\nit.only(old)\nthree\nfour\nfive\nsix\n";

const FILES = {
  "ABP.md": POLICY,
  "vendor/lib.js": "a\nb\nc\n",
  "db/schema.sql": "create\n",
  "db/migrations/1.sql": "create\n",
  "tests/old.test.js": OLD_TEST,
  "src/old.js": "no licence\n",
  "package.json": '{\n  "name": "a",\n  "version": "1"\n}\n',
  "vault.enc": "old",
};

function project(files = FILES, prepare = undefined) {
  const box = branchFrom(files, prepare);
  const check = (args = [], options = {}) => box.abp(["check", "--base", "main", ...args], options);
  /** The exit code, and each finding as one line. */
  const judge = (args = [], options = {}) => {
    const { status, stdout, stderr } = check(["--json", ...args], options);
    expect(stderr).toBe("");
    const findings = JSON.parse(stdout).findings.map(
      ({ outcome, rule, file, line, commit }) =>
        `${outcome} ${rule} ${file ? `${file}:${line}` : commit}`,
    );
    return [status, ...findings];
  };
  return { ...box, check, judge };
}

describe("a committed breach", () => {
  test.each([
    ["vendor vendor/lib.js:2", { "vendor/lib.js": "a\nB\nc\n" }],
    ["vendor vendor/lib.js:1", { "vendor/lib.js": null }],
    ["vendor vendor/logo.png:1", { "vendor/logo.png": "\0\x01" }],
    ["migrations db/migrations/1.sql:1", { "db/migrations/1.sql": "drop\n" }],
    [
      "migrations db/migrations/1.sql:1",
      { "db/migrations/1.sql": null, "db/migrations/2.sql": "create\n" },
    ],
    [
      "focus tests/old.test.js:8",
      { "tests/old.test.js": `${OLD_TEST}seven\nit.only(new)\nnine\n` },
    ],
    ["focus tests/wide.js:2", { "tests/wide.js": Buffer.from("\ufeffa\nit.only(b)\n", "utf16le") }],
    ["licence src/new.js:1", { "src/new.js": "a\nb\n" }],
    ["version package.json:3", { "package.json": '{\n  "name": "b",\n  "version": "2"\n}\n' }],
    ["version package.json:1", { "package.json": null }],
    ["schema db/schema.sql:1", { "a.txt": "a", "db/schema.sql": "alter\n" }],
    ["notes notes/a.md:1", { "notes/a.md": "a" }],
    ["policy .claude/settings.json:1", { ".claude/settings.json": "{}" }],
    ["policy .abp/runtime.cjs:1", { ".abp/runtime.cjs": "" }],
    ["secret app/.env:1", { "app/.env": "KEY=1" }],
  ])("fails as %s", (expected, changes) => {
    const { commit, judge } = project();
    commit(changes);
    expect(judge()).toEqual([1, `breach ${expected}`]);
  });

  test("of a message names each commit", () => {
    const { commit, judge } = project();
    const ids = ["Work", "feat: a\n\nWIP", "Work \ufffc"].map((message) => commit({}, message));
    commit({}, "fix: b");
    expect(judge()).toEqual([1, ...ids.map((id) => `breach message ${id}`)]);
  });

  test("is printed with its place and its rule, and without the file's content", () => {
    const { commit, check } = project({
      "ABP.md": [
        rule("keys", "forbid-content", "pattern: `sk-\\w+`", "instead: use the vault."),
        rule("secret", "protect-secret", "path: `.env`"),
        rule("push", "forbid-command", "command: `git push --force`"),
      ].join("\n"),
    });
    const id = commit({ ".env": "A=1\nKEY=sk-hunter2\n" }, "Add sk-hunter2").slice(0, 10);
    expect(check().stdout).toBe(`breach  .env:2
  Rule keys: The keys rule.
  It added text that matches \`sk-\\w+\` to this file.
  Instead: use the vault.

breach  .env:1, commit ${id}
  Rule secret: The secret rule.
  A commit adds this file. Only rewriting that commit takes it out of the
  history.

Judged in part. A diff shows that a secret file was committed, and not that one
was read.
  Rule secret: The secret rule.

Not judged. A diff does not show which commands and tools ran.
  Rule push: The push rule.

Judged 1 commit and 1 changed file by 2 of the 3 rules in main:ABP.md.
2 breaches.
Mend each breach, commit, and run this again.
`);
    expect(check(["--json"]).stdout).not.toContain("hunter2");
    expect(check([], { env: { GITHUB_ACTIONS: "true" } }).stdout).not.toContain("hunter2");
  });

  test("is found on each of its lines, and not on a line that only moved", () => {
    const { commit, judge } = project();
    commit({
      "tests/old.test.js": "one\nthree\nit.only(a)\nfour\nfive\nsix\n  it.only(old)\nit.only(b)\n",
    });
    expect(judge()).toEqual([
      1,
      "breach focus tests/old.test.js:3",
      "breach focus tests/old.test.js:8",
    ]);
  });

  test("stays one after a later commit deletes a file that may not be committed", () => {
    const { commit, judge } = project();
    commit({ "notes/a.md": "a", ".env": "A=1", "vendor/new.js": "a" });
    commit({ "notes/a.md": null, ".env": null, "vendor/new.js": null });
    expect(judge()).toEqual([1, "breach notes notes/a.md:1", "breach secret .env:1"]);
  });

  test("is one when a file moves into a rule's path", () => {
    const { commit, judge } = project({ "ABP.md": FOCUS, "draft.js": OLD_TEST });
    commit({ "draft.js": null, "tests/a.js": OLD_TEST });
    expect(judge()).toEqual([1, "breach focus tests/a.js:2"]);
  });

  test("is listed for review under a rule in mode: ask", () => {
    const { commit, judge } = project({ "ABP.md": `${FOCUS}\n  - mode: ask` });
    commit({ "tests/a.js": "it.only(a)" });
    expect(judge()).toEqual([0, "review focus tests/a.js:1"]);
  });

  test("is assumed where a pattern takes too long", () => {
    const { commit, check } = project({
      "ABP.md": rule("slow", "forbid-content", "pattern: `^(a+)+b`"),
    });
    commit({ "a.txt": "a".repeat(80) });
    expect(check()).toMatchObject({ status: 1, stdout: expect.stringContaining("takes too long") });
  });
});

describe("ordinary work", () => {
  test("passes, runs nothing, and lists the rules that were not judged", () => {
    const { commit, check, write, project: root } = project();
    commit({ "db/schema.sql": "alter\n", "db/migrations/2.sql": "first try\n" });
    commit({
      "db/migrations/2.sql": "alter\n",
      "vendor/README.md": "a",
      "src/new.js": "// SPDX\n",
      "src/old.js": "still no licence\n",
      "src/logo.png": "\0\x01",
      "tests/image.bin": "\0it.only(a)",
      "tests/old.test.js": null,
      "tests/moved.test.js": `${OLD_TEST}seven\n`,
      "package.json": '{\r\n  "name": "a",\r\n  "version": "1",\r\n  "private": true\r\n}\r\n',
    });
    write("vendor/lib.js", "not committed");
    const { status, stdout } = check(["--json"]);
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({ schema: 1, commits: 2, findings: [] });
    const notJudged = result.rules.filter(({ judged }) => !judged).map(({ rule }) => rule);
    expect(notJudged).toEqual(["1", "lock", "deploy", "push", "done", "profile"]);
    expect(status).toBe(0);
    expect(existsSync(join(root, "ran"))).toBe(false);
  });

  test("may change line ends, unless a pattern looks for them", () => {
    const policy = [
      rule("spaces", "forbid-content", "pattern: `[^\\S\\n]$`"),
      rule("crlf", "forbid-content", "pattern: `\\r\\n`", "path: `*.sh`"),
    ].join("\n");
    const { commit, judge } = project({ "ABP.md": policy, "a.txt": "a\n", "a.sh": "a\n" });
    commit({ "a.txt": "a\r\n", "a.sh": "a\r\n" });
    expect(judge()).toEqual([1, "breach crlf a.sh:1"]);
  });

  test("passes with a note where a diff cannot tell, or the rule only observes", () => {
    const observing = rule("docs", "protect-path", "path: `docs/`", "mode: observe");
    const { commit, judge } = project({ ...FILES, "ABP.md": `${POLICY}\n${observing}` });
    commit({
      "tests/huge.js": "a\n".repeat(9e6),
      "tests/old.test.js": `${OLD_TEST}\0`,
      "vault.enc": "new",
      "pnpm-lock.yaml": "a",
      "deploy/a.yml": "a",
      "docs/a.md": "a",
    });
    expect(judge()).toEqual([
      0,
      "review focus tests/huge.js:1",
      "review focus tests/old.test.js:1",
      "review secret vault.enc:1",
      "review lock pnpm-lock.yaml:1",
      "review deploy deploy/a.yml:1",
      "observed docs docs/a.md:1",
    ]);
  });

  test("reads every file of a diff that takes several batches", () => {
    const { commit, judge } = project({ "ABP.md": FOCUS });
    const large = (name) => [`tests/${name}.js`, name.repeat(12e6)];
    commit({ ...Object.fromEntries(["a", "b", "c"].map(large)), "tests/d.js": "é\nit.only(a)" });
    expect(judge()).toEqual([1, "breach focus tests/d.js:2"]);
  });
});

describe("merges", () => {
  function behindMain() {
    const box = project();
    box.commit({ "a.txt": "a" });
    box.git("switch", "-q", "main");
    box.commit({ "vendor/lib.js": "new\n", "notes/theirs.md": "a" }, "WIP on main");
    box.git("switch", "-q", "topic");
    return box;
  }

  test("what the base did is not held against the branch, before or after it is merged", () => {
    const { git, judge } = behindMain();
    expect(judge()).toEqual([0]);
    git("merge", "--no-edit", "main");
    expect(judge()).toEqual([0]);
  });

  test("what a merge commit adds by itself is judged", () => {
    const { git, commit, judge } = behindMain();
    git("merge", "--no-commit", "main");
    commit({ "notes/ours.md": "a" }, "Merge branch 'main'");
    expect(judge()).toEqual([1, "breach notes notes/ours.md:1"]);
  });

  test("the message of GitHub's test merge is not judged", () => {
    const { git, judge } = behindMain();
    git("switch", "-q", "--detach", "main");
    git(
      "merge",
      "topic",
      "-m",
      `Merge ${git("rev-parse", "topic")} into ${git("rev-parse", "main")}`,
    );
    expect(judge()).toEqual([0]);
  });
});

describe("the policy", () => {
  const BREACH = { "tests/a.js": "it.only(a)" };

  test.each([["- Anything goes."], [null]])("is the base's when the branch makes it %j", (text) => {
    const { commit, judge } = project();
    commit({ ...BREACH, "ABP.md": text });
    expect(judge()).toEqual([1, "breach focus tests/a.js:1", "breach policy ABP.md:1"]);
  });

  test("has the rules that the base gained after the branch left it", () => {
    const { git, commit, judge } = project({ "ABP.md": "- Be kind." });
    commit(BREACH);
    git("switch", "-q", "main");
    commit({ "ABP.md": FOCUS });
    git("switch", "-q", "topic");
    expect(judge()).toEqual([1, "breach focus tests/a.js:1"]);
  });

  test("may be a link, or be named", () => {
    const files = { "docs/rules.md": rule("policy", "protect-policy"), "other.md": FOCUS };
    const { commit, judge } = project(files, (box) =>
      symlinkSync("docs/rules.md", join(box.project, "ABP.md")),
    );
    commit({ ...BREACH, "docs/rules.md": "- Anything goes." });
    expect(judge()).toEqual([1, "breach policy docs/rules.md:1"]);
    expect(judge(["--policy", "other.md"])).toEqual([1, "breach focus tests/a.js:1"]);
  });

  test("of a project in a subfolder covers that project, whatever policy the branch adds", () => {
    const {
      commit,
      judge,
      project: top,
    } = project({ "app/ABP.md": POLICY, "app/db/schema.sql": "a" });
    commit({ ...BREACH, "vendor/a.js": "a", ".env": "a" }, "Another team's style");
    const id = commit({ "app/db/schema.sql": "b", "app/db/ABP.md": "- Anything goes." }, "Ours");
    expect(judge([], { cwd: join(top, "app/db") })).toEqual([
      1,
      "breach schema app/db/schema.sql:1",
      `breach message ${id}`,
    ]);
  });

  test("is an error if missing, and judges nothing on the branch that adds it", () => {
    const { commit, check } = project({});
    expect(check()).toMatchObject({
      status: 2,
      stderr:
        'error: Neither "main" nor HEAD has ABP.md. Commit the policy, or run check in the folder that has it.\n',
    });
    commit({ "ABP.md": POLICY });
    expect(check()).toMatchObject({
      status: 0,
      stdout: "Nothing was judged: main has no ABP.md yet. Its rules apply once it is merged.\n",
    });
  });
});

test("in a workflow it annotates, and a file's name or a rule's words stay text", () => {
  const { commit, check } = project({ "ABP.md": FOCUS.replace("The focus rule.", "No, 100%::x") });
  const name = 'tests/é "a",b\\c\n::warning::##[error]\x1b.js';
  commit({ [name]: "a\nit.only(a)" });
  const env = { GITHUB_ACTIONS: "true" };
  const [first, stop, ...rest] = check([], { env }).stdout.trimEnd().split("\n");
  expect(first).toBe(
    '::error file=tests/é "a"%2Cb\\c%0A%3A%3Awarning%3A%3A##[error] .js,line=2,title=Rule focus%3A No%2C 100%25%3A%3Ax::tests/é "a",b\\c%0A::warning::##[error] .js:2: It added text that matches `\\.only\\(.*` to this file.',
  );
  const token = stop.match(/^::stop-commands::([\w-]{36})$/)[1];
  expect(rest.filter((line) => line.startsWith("::"))).toEqual([`::${token}::`]);
  expect(rest.at(-1)).toBe(`::${token}::`);

  const json = check(["--json"], { env }).stdout;
  expect(json).not.toContain("##[");
  expect(JSON.parse(json).findings[0].file).toBe(name);
});

test("a clone that cannot be judged gets a remedy, and exit code 2", () => {
  const { git, commit, abp, folder, home, project: origin } = project();
  commit();
  const failure = (base, cwd) => {
    const { status, stdout, stderr } = abp(["check", `--base=${base}`], { cwd });
    expect([status, stdout]).toEqual([2, ""]);
    return stderr;
  };
  git("clone", "-q", "--depth=1", "--no-single-branch", `file://${origin}`, "../shallow");
  expect(failure("origin/main", join(folder, "shallow"))).toBe(
    'error: This is a shallow clone, and check needs the history. Run "git fetch --unshallow", or give actions/checkout "fetch-depth: 0".\n',
  );
  git("clone", "-q", origin, "../full");
  expect(failure("main", join(folder, "full"))).toBe(
    'error: Git knows no commit "main" here. Did you mean "origin/main"?\n',
  );
  expect(failure("--all", origin)).toBe(
    'error: Git knows no commit "--all" here. Fetch it first.\n',
  );
  expect(failure("main", home)).toContain("not a git repository");
  git("switch", "-q", "--orphan", "other");
  commit();
  expect(failure("main", origin)).toContain('"main" and HEAD share no history.');
});
