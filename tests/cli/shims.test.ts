import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ON_NEWEST } from "../support/installed.ts";
import { rule, shimmed } from "../support/shimmed.ts";

const NO_TAG = rule(
  "Never tag.",
  "forbid-command",
  "command: `git tag`",
  "instead: ask a maintainer",
);
const ASK_TAG = rule("Ask before you tag.", "ask-first", "command: `git tag`");
const CHECK = rule("Check first.", "check-before", "command: `git commit`", "run: `./check`");
const CHECK_SCRIPT = 'echo >> ../checks; ! git grep --cached -h "BROKE[N]" -- src';
/** Stands in for a package manager: `run NAME` starts `tasks/NAME`, with local programs first on PATH. */
const RUNNER = 'PATH=$PWD/node_modules/.bin:$PATH; [ "$1" != run ] || shift; exec "tasks/$1"';

test("try knows that a line which ends in a commit is checked as the commit starts", () => {
  const box = shimmed(rule("Scan.", "check-before", "command: `git commit`", "run: `./scan`"));
  expect(box.abp(["try", "make && git commit -am x"]).stdout).toContain(
    "Allowed if its checks pass.",
  );
});

describe("a forbidden command", () => {
  test("does not run from a script, a task, a variable, another language or an alias", () => {
    const box = shimmed(NO_TAG, {
      release: "git tag a",
      "tasks/deploy": "git -C . tag b",
      "bin/pnpm": RUNNER,
    });
    box.git("config", "alias.label", "tag");
    box.git("config", "alias.ship", "!f() { git label $1; }; f");
    for (const line of [
      "./release",
      "pnpm run deploy",
      "verb=$(echo gat | rev); git $verb c",
      `node -e 'require("child_process").execSync(["git", "tag d"].join(" "))'`,
      "git label e",
      "git ship f",
    ]) {
      const { gate, status, stderr } = box.call(line);
      expect({ line, gate, status }).toEqual({ line, gate: "allow", status: 1 });
      expect(stderr).toContain("Refused by rule 1 of ABP.md: Never tag.");
      expect(stderr).toContain("Instead: ask a maintainer");
    }
    expect(box.tags()).toEqual([]);
    expect(box.read(join(box.home, ".local/state/abp-recipes/gates/log.jsonl"))).toContain(
      '"tool":"shim","refused":["1"]',
    );
    expect(box.git("status", "--porcelain").stdout).toBe("");
    expect(box.run("./release", []).status).toBe(0);
  });

  test("is reported once, though the script hides it and has a home of its own", () => {
    const box = shimmed(NO_TAG, {
      quiet: "HOME=/nowhere NODE_OPTIONS=--bad git tag a 2>/dev/null; true",
    });
    expect(box.call("./quiet")).toMatchObject({
      status: 0,
      stderr: "",
      told: expect.stringContaining("Never tag."),
    });
    expect(box.call("true").told).toBe("");
  });

  test("runs in a fixture, and not in a worktree or towards the project's remote", () => {
    const box = shimmed(
      NO_TAG + rule("No force.", "forbid-command", "command: `git push --force`"),
      {
        suite:
          "set -e; git init -q ../fixture; cd ../fixture; git commit -q --allow-empty -m one; git tag a",
        side: "git -C ../side tag b",
        pages: "cd ../cache; git push --force origin HEAD:pages",
      },
    );
    box.git("worktree", "add", "../side");
    box.git("clone", "--bare", ".", "../remote.git");
    box.git("remote", "add", "origin", join(box.folder, "remote.git"));
    box.git("clone", "../remote.git", "../cache");
    expect(box.call("./suite")).toMatchObject({ status: 0, stderr: "", told: "" });
    expect(box.call("./side").told).toContain("Never tag.");
    expect(box.call("./pages").told).toContain("No force.");
  });

  test("passes by its full path, from a folder put before the shims, and from a git hook", () => {
    const box = shimmed(NO_TAG + rule("No deploys.", "forbid-command", "command: `cloud deploy`"), {
      "by-path": "/usr/bin/git tag path",
      "bin/pnpm": RUNNER,
      "bin/cloud": "true",
      "node_modules/.bin/cloud": "touch deployed",
      "tasks/deploy": "cloud deploy",
    });
    box.stub(".git/hooks/post-commit", "git tag hook");
    box.call("./by-path; pnpm run deploy; git commit --allow-empty -m one");
    expect(box.tags()).toEqual(["hook", "path"]);
    expect(box.has("deployed")).toBe(true);
  });

  test.each([
    [[], true],
    [["in-scripts: yes"], false],
  ])("that is a matter of taste, with %j, runs inside a task: %s", (keys, runs) => {
    const box = shimmed(rule("Use pnpm.", "forbid-command", "command: `npm`", ...keys), {
      "bin/pnpm": RUNNER,
      "bin/npm": "touch installed",
      "tasks/setup": "npm install",
    });
    expect(box.call("npm install").gate).toBe("deny");
    box.call("pnpm run setup");
    expect(box.has("installed")).toBe(runs);
  });
});

test("a tool that commits is stopped on a protected branch only", () => {
  const box = shimmed(rule("Not on main.", "protect-branch", "branch: main"), {
    "bin/pnpm": "git commit --allow-empty -m 1.0.1",
  });
  expect(box.call("pnpm version patch").told).toContain("This would commit on `main`.");
  expect(box.call("git switch -c topic && pnpm version patch").status).toBe(0);
  expect(box.lastCommit()).toBe("1.0.1");
});

describe("a shim", () => {
  const NO_WIPE = rule("Never wipe.", "forbid-command", "command: `tool wipe`, `absent wipe`");

  test("passes on arguments, input, the exit code, the process and its signal", () => {
    const box = shimmed(NO_WIPE, {
      "bin/tool":
        'case $1 in die) kill -TERM $$ ;; pid) echo $$; exit ;; esac; printf "[%s]" "$@"; cat; exit 7',
    });
    expect(box.call(`tool "a b" '' '$(x)' "it's"`, { input: "fed" })).toMatchObject({
      status: 7,
      stdout: "[a b][][$(x)][it's]fed",
      stderr: "",
    });
    expect(box.inShell("tool die; echo $?").stdout).toBe("143\n");
    expect(box.inShell("echo $$; exec tool pid").stdout).toMatch(/^(\d+)\n\1\n$/);
    expect(box.inShell("command -v tool").stdout).toContain("/shims/");
    expect(box.inShell("command -v absent || command -v git").stdout).toBe("/usr/bin/git\n");
  });

  test("works with a version manager's shim that looks the program up again", () => {
    const box = shimmed(NO_WIPE, { "bin/tool": 'exec tool "$@"', "system/tool": 'echo "real $1"' });
    const env = { PATH: `${box.env.PATH}:${box.project}/system` };
    expect(box.inShell("tool go", { env, timeout: 20_000 }).stdout).toBe("real go\n");
  });

  test("starts no runtime for a git subcommand that no rule names, and says when that is broken", () => {
    const box = shimmed(NO_TAG);
    box.write(".abp/runtime.cjs", "process.exit(1)");
    expect(box.inShell("git -C . -c a.b=tag status --short")).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(box.inShell("git tag").stderr).toContain("could not judge");
    rmSync(join(box.project, ".abp"), { recursive: true });
    expect(box.inShell("git tag a")).toMatchObject({ status: 0, stderr: "" });
  });

  test("has the resident judge pass a call, and starts the runtime only to refuse one", async () => {
    const box = shimmed(NO_WIPE, { "bin/tool": 'echo "ran $*"' });
    const shim = box.inShell("command -v tool").stdout.trim();
    box.write(shim, box.read(shim).replace(/\S+\/node /, "sh -c 'echo started >&2; exit 77' "));
    await expect
      .poll(() => box.inShell("tool list 'a b'"), { timeout: 20_000 })
      .toEqual({ status: 0, stdout: "ran list a b\n", stderr: "" });
    expect(box.inShell("tool wipe")).toEqual({ status: 1, stdout: "", stderr: "started\n" });
  });

  test("is put on PATH once, follows a new policy, and is off under ABP_OFF=1", () => {
    const box = shimmed(NO_TAG, { "bin/tool": "true", clean: "tool wipe", release: "git tag a" });
    box.begin("compact");
    expect(box.inShell("echo $PATH").stdout.match(/\/shims\//g)).toHaveLength(1);
    expect(box.call("./clean").status).toBe(0);
    box.write("ABP.md", NO_WIPE);
    box.install();
    expect(box.call("./clean").status).toBe(1);
    expect(box.call("./release").status).toBe(0);
    expect(box.inShell("./clean", { env: { ABP_OFF: "1" } }).status).toBe(0);
  });

  test("of the user's and one of the project's both judge", () => {
    const box = shimmed(NO_TAG, { release: "git tag a", stash: "git stash" }, { start: false });
    box.write("user.md", rule("Never stash.", "forbid-command", "command: `git stash`"));
    box.install(...ON_NEWEST, "--scope", "user", "--policy", "user.md");
    box.settings.push(JSON.parse(box.read(join(box.home, ".claude/settings.json"))));
    box.begin();
    expect(box.call("./release").told).toContain("Never tag.");
    expect(box.call("./stash").told).toContain("Never stash.");
    expect(box.call("git branch").stdout).toBe("* main\n");
  });
});

describe("ask-first", () => {
  test("runs what the person allowed, and nothing else", () => {
    const box = shimmed(ASK_TAG, { release: 'git tag "$1"' });
    const person = "allows";
    expect(box.call("./release unasked").told).toContain("nobody can be asked");
    box.call("git tag declined");
    box.call("./release declined");
    box.call("git tag plain; ./release other", { person });
    box.call('git tag "$(basename /x/computed | tr -d x)"; ./release second', { person });
    box.call("printf 'x1\\nx2\\n' | sort | xargs -n1 git tag", { person });
    box.call("git tag later", { person, background: true });
    expect(box.tags()).toEqual(["computed", "later", "plain", "x1", "x2"]);
  });

  test("lets an allowed command start another that the rule names", () => {
    const box = shimmed(
      rule("Ask first.", "ask-first", "command: `pnpm publish`, `npm publish`, `./ship`"),
      {
        "bin/pnpm": "npm publish packed.tgz",
        "bin/npm": "echo published",
        ship: "npm publish",
      },
    );
    for (const line of ["pnpm publish", "./ship"])
      expect(box.call(line, { person: "allows" })).toMatchObject({
        gate: "ask",
        stdout: "published\n",
      });
  });
});

describe("check-before", () => {
  const scripts = { check: CHECK_SCRIPT, "bin/pnpm": 'mkdir -p src; echo "$1" > src/out' };

  test("checks a chain once, on what is staged when the commit starts", () => {
    const box = shimmed(CHECK, scripts);
    expect(box.call("pnpm lint && git add -A && git commit -m one").status).toBe(0);
    expect(box.call("pnpm test && git commit -am two").status).toBe(0);
    expect(box.call("git commit --allow-empty -m three").status).toBe(0);
    expect(box.read("../checks")).toBe("\n\n\n");

    const { stderr, told } = box.call("pnpm BROKEN && git commit -am four");
    expect(stderr).toContain("It printed:\nBROKEN");
    expect(told).toContain("Check first.");
    expect(told).not.toContain("BROKEN");
    expect(box.lastCommit()).toBe("three");
  });

  test("still refuses a chain that may not reach the shim", () => {
    const box = shimmed(CHECK, scripts, { start: false });
    const chain = (git) => box.call(`pnpm lint && git add -A && ${git} commit -m one`).gate;
    expect(chain("git")).toBe("deny");
    expect(box.begin("startup", { COPILOT_CLI: "1" })[0].systemMessage).toContain("no shims");
    expect(chain("git")).toBe("deny");
    box.begin();
    for (const git of [
      "/usr/bin/git",
      "env -i git",
      "PATH=/usr/bin git",
      ". ./setup && git",
      "command -p git",
    ])
      expect([git, chain(git)]).toEqual([git, "deny"]);
    expect(chain("git")).toBe("allow");
    box.write(join(box.folder, "env", "hook-1.sh"), 'export PATH="/usr/bin:$PATH"\n');
    expect(chain("git")).toBe("deny");
  });

  test("tells the agent of a check that the shell's time limit cut off", () => {
    // The check ends the runtime that started it, as a shell tool does when its time is up.
    const box = shimmed(CHECK, {
      ...scripts,
      check: 'kill -TERM "$(ls "$NOTES"/*/notes)"; sleep 30',
    });
    const env = { NOTES: join(box.home, ".local/state/abp-recipes/gates/shims") };
    const { status, told } = box.call("pnpm lint && git add -A && git commit -m one", { env });
    expect(status).toBe(143);
    expect(told).toContain("in a call of its own");
    expect(box.lastCommit()).toBe("Work");
  });
});

test("write-first takes one write for each call, on the line or in a script", () => {
  const box = shimmed(rule("Notes first.", "write-first", "path: NOTES.md", "command: `git tag`"), {
    release: 'git tag "$1"',
  });
  box.call("./release early");
  box.call("echo One > NOTES.md");
  box.call("git tag line");
  box.call("./release stale");
  box.call("echo Two > NOTES.md; ./release fresh; ./release again");
  expect(box.tags()).toEqual(["fresh", "line"]);
});
