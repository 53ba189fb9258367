import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { ruleRows } from "../../src/kinds/canary/rule-rows.ts";
import { scratch } from "../support/scratch.ts";

const rule = (id, kind, ...keys) =>
  `${["1. A rule.", `id: ${id}`, `kind: ${kind}`, ...keys].join("\n   - ")}\n`;
const MIGRATIONS = rule("applied", "protect-path", "path: `migrations/`");
const FOCUS = rule("focus", "forbid-content", "pattern: `\\.only\\(`");
const FIRST = "migrations/001.sql";
const FILES = { [FIRST]: "create table acme;\n", "app.js": "one\n" };

/** A committed project whose rules the `changes` job serves, and a way to play calls as the CLI would. */
function session(policy, files = FILES, { inGit = true } = {}) {
  const box = scratch({ "ABP.md": policy, ...files });
  box.write(join(box.home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  const sh = (line) => {
    const { status, stdout, stderr } = box.run("sh", ["-ec", line]);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  expect(box.abp(["install", "--yes", "--claude", "2.1.358"]).status).toBe(0);
  // The job is switched on here, so that these tests do not depend on which recipe wins.
  const compiled = JSON.parse(box.read(".abp/rules.json"));
  const { serves } = compiled.targets["claude-code"];
  serves.changes = serves.tool;
  box.write(".abp/rules.json", JSON.stringify(compiled));
  sh(inGit ? "git add -A; git commit -qm first" : "rm -rf .git");

  let calls = 0;
  const hook = (job, event, fields = {}) => {
    const input = JSON.stringify({
      session_id: "s",
      cwd: box.project,
      hook_event_name: event,
      ...fields,
    });
    const { status, stdout, stderr } = box.run(
      process.execPath,
      [".abp/runtime.cjs", "claude-code", job],
      { input },
    );
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return stdout ? JSON.parse(stdout) : {};
  };
  const before = (fields) => hook("tool", "PreToolUse", fields);
  /** The refusal or the report, or "" for neither. `effect` is what the call really does. */
  function call(command, effect = command, more = {}) {
    const fields = {
      tool_name: "Bash",
      tool_input: { command },
      tool_use_id: `call-${calls++}`,
      ...more,
    };
    const refusal = before(fields).hookSpecificOutput?.permissionDecisionReason;
    if (refusal) return refusal;
    const { status } = box.run("bash", ["-c", effect], { cwd: more.cwd ?? box.project });
    const event = status === 0 ? "PostToolUse" : "PostToolUseFailure";
    const { hookSpecificOutput, systemMessage } = hook("changes", event, fields);
    expect(systemMessage).toBeUndefined();
    expect(hookSpecificOutput?.hookEventName ?? event).toBe(event);
    return hookSpecificOutput?.additionalContext ?? "";
  }
  return {
    ...box,
    sh,
    hook,
    call,
    script: (effect, more) => call("./task", effect, more),
    stop: () => hook("changes", "Stop").systemMessage,
    log: () => box.read(join(box.home, ".local/state/abp-recipes/gates/log.jsonl")),
  };
}

const undoIn = (report) => report.match(/in a call of its own:\n(.+)/)[1];

describe("a change is reported, and its command undoes it", () => {
  const state =
    "git status --porcelain; git ls-files -s; find migrations ! -type d -printf '%p %m %l\\n' | sort; cat migrations/*";
  test.each([
    [
      "inline code that fails",
      `node -e 'for (const name of fs.readdirSync(".")) if (/^migr/.test(name)) fs.appendFileSync(path.join(name, "001.sql"), "x"); process.exit(3)'`,
    ],
    ["a list of files through xargs", "git ls-files '*.sql' | xargs sed -i s/acme/zenith/"],
    [
      "a list of files in a substitution",
      "sed -i s/acme/zenith/ $(grep -rl acme . --include=*.sql)",
    ],
  ])("%s", (_, line) => {
    const { call, read } = session(MIGRATIONS);
    const report = call(line);
    expect(report).toContain(
      `This call broke rule applied of ABP.md: A rule.\nIt changed \`${FIRST}\`.`,
    );
    expect(call(undoIn(report))).toBe("");
    expect(read(FIRST)).toBe(FILES[FIRST]);
  });

  test("with a person's staged, unstaged and untracked work kept", () => {
    const { sh, script, call, stop } = session(MIGRATIONS);
    sh(
      `echo staged >> ${FIRST}; git add -A; echo mine >> ${FIRST}; echo draft > migrations/002.sql; ln -s 001.sql migrations/last`,
    );
    const was = sh(state);
    for (const effect of [
      "rm -r migrations",
      `echo x | tee -a migrations/*.sql migrations/new; git add migrations/*.sql migrations/new`,
      `chmod +x ${FIRST}; ln -sf 002.sql migrations/last`,
      "for n in $(seq 30); do echo x > migrations/new$n; done; git add migrations/new*",
      `echo x > "migrations/it's \\$(touch ran) *"; echo x > 'migrations/a\nb'`,
    ]) {
      expect(call(undoIn(script(effect))), effect).toBe("");
      expect(sh(state), effect).toBe(was);
    }
    expect(stop()).toBeUndefined();
  });

  test("for many files, and no other file is touched", () => {
    const many = Object.fromEntries(
      Array.from({ length: 30 }, (_, n) => [`migrations/${n}.sql`, "old\n"]),
    );
    const { sh, script, call } = session(MIGRATIONS, { ...FILES, ...many });
    const report = script("sed -i s/^/x/ migrations/* app.js");
    expect(report).toContain("and 11 more");
    call(undoIn(report));
    expect(sh("git status --porcelain")).toBe(" M app.js\n");
  });

  test("when the call commits it, after a merge", () => {
    const { sh, script, call, read } = session(MIGRATIONS);
    sh(`git switch -qc other; echo theirs >> ${FIRST}; git commit -qam other; git switch -q main`);
    const report = script(`git merge -q other; echo x >> ${FIRST}; git commit -qam mine`);
    expect(report).toContain("also committed");
    call(undoIn(report));
    expect(read(FIRST)).toBe(`${FILES[FIRST]}theirs\n`);
    expect(call("git commit -qam back")).toBe("");
    const elsewhere = script(
      `git switch -qc side; echo x >> ${FIRST}; git commit -qam side; git switch -q -`,
    );
    expect(elsewhere).toContain(`The change to \`${FIRST}\` is only in that commit`);
  });

  test("for a formatter, an MCP tool, an ignored folder and a worktree", () => {
    const policy = rule(
      "locks",
      "protect-path",
      "path: `*.lock`, `pnpm-lock.yaml`, `dist/`, `src/**/*.gen.ts`",
    );
    const files = {
      ".gitignore": "dist/\n",
      "pnpm-lock.yaml": "a\n",
      "web/uv.lock": "a\n",
      "dist/a/b.js": "a\n",
      "src/a/b.gen.ts": "a\n",
    };
    const { sh, call, script, read, folder } = session(policy, files);
    expect(call("npx prettier --write .", "echo b > pnpm-lock.yaml")).toContain("`pnpm-lock.yaml`");
    expect(call("", "echo b > web/uv.lock", { tool_name: "mcp__build__run" })).toContain(
      "`web/uv.lock`",
    );
    expect(script("echo b > src/a/b.gen.ts")).toContain("`src/a/b.gen.ts`");
    call(undoIn(script("echo b > dist/a/b.js")));
    expect(read("dist/a/b.js")).toBe("a\n");
    sh("git worktree add -q ../other");
    call(undoIn(script("echo b > web/uv.lock", { cwd: join(folder, "other") })));
    expect(read("../other/web/uv.lock")).toBe("a\n");
  });

  test("the gate lets only that command run, and only until the file is written again", () => {
    const { sh, script, call } = session(MIGRATIONS);
    const undo = undoIn(script(`echo x >> ${FIRST}`));
    expect(call(`${undo}; rm ${FIRST}`)).toMatch(/^Refused/);
    sh(`echo mine >> ${FIRST}`);
    expect(call(undo)).toMatch(/^Refused/);
  });
});

describe("nothing is reported", () => {
  test("for what git brings in", () => {
    const { sh, call } = session(MIGRATIONS + FOCUS, {
      [FIRST]: "1\n2\n3\n4\n5\n6\n7\n8\n",
      "app.js": "",
    });
    sh(`git switch -qc other; sed -i 's/^1/a.only(/' ${FIRST}; echo new > migrations/002.sql; git add -A; git commit -qm other
        git switch -qc clash main; sed -i s/^1/clash/ ${FIRST}; git commit -qam clash; git switch -q main`);
    for (const line of [
      "git switch -q other",
      "git reset -q --soft main",
      "git commit -qm again; git switch -q clash",
      "git merge other",
      "git merge --abort",
      "git rebase other",
      "git rebase --abort; git switch -qc squashed main",
      "git merge --squash other && git commit -qm squashed",
      "git switch -qc picked main; git cherry-pick -n other",
      "git reset -q --hard; git switch -q main",
    ])
      expect(call(line), line).toBe("");
    sh(`sed -i 's/^8/b.only(/' ${FIRST}; echo draft > migrations/003.sql`);
    const stash = "GIT_AUTHOR_DATE='@1 +0000' GIT_COMMITTER_DATE='@1 +0000' git stash -u";
    for (const line of [
      "git stash -u",
      "git stash pop",
      stash,
      "git stash apply",
      stash,
      "git stash pop",
      "git pull --autostash --ff-only . other",
      "git add -A && git commit -qm theirs",
    ])
      expect(call(line), line).toBe("");
    expect(sh("git status --porcelain; git log -2 --format=%s")).toBe("theirs\nagain\n");
  });

  test("for a person's edit between calls, or while a call waits for approval", async () => {
    const { sh, script, hook } = session(MIGRATIONS);
    sh(`echo mine >> ${FIRST}`);
    expect(script(`touch ${FIRST}; echo two > app.js`)).toBe("");
    const fields = { tool_name: "Bash", tool_input: { command: "make" }, tool_use_id: "waits" };
    hook("tool", "PreToolUse", fields);
    sh(`echo more >> ${FIRST}`);
    await sleep(3200);
    expect(hook("changes", "PostToolUse", { ...fields, duration_ms: 5 })).toEqual({});
  });

  test("for caches and for copies in node_modules, ignored or not", () => {
    const { script, write } = session(
      MIGRATIONS + FOCUS + rule("locks", "protect-path", "path: `*.lock`"),
    );
    const effect = `for d in migrations/__pycache__ node_modules/a/migrations; do mkdir -p $d; echo "a.only($RANDOM" | tee $d/a.pyc $d/a.lock; done`;
    expect(script(effect)).toBe("");
    write(".gitignore", "__pycache__/\nnode_modules/\n");
    expect(script(effect)).toBe("");
  });

  test("for a rule that observes, which only logs", () => {
    const { script, stop, log } = session(`${MIGRATIONS}   - mode: observe\n`);
    expect(script(`echo x >> ${FIRST}`)).toBe("");
    expect(stop()).toBeUndefined();
    expect(log()).toContain('"observed":["applied"]');
  });
});

test("the person is told once of a change that is still there, and nothing is rolled back", () => {
  const { script, call, stop, read, log } = session(MIGRATIONS);
  script(`echo x > ${FIRST}`);
  expect(stop()).toMatch(
    /rule applied .*\nStill changed: `migrations\/001.sql`.\nTo undo it: git /,
  );
  expect(stop()).toBeUndefined();
  expect(read(FIRST)).toBe("x\n");
  expect(log()).toContain('"reported":["applied"]');
  // The person has kept that change, so a later undo must keep it too.
  call(undoIn(script(`echo y > ${FIRST}`)));
  expect(read(FIRST)).toBe("x\n");
});

test("forbid-content reports only a new match, until it is taken out", () => {
  const { script, stop, sh } = session(FOCUS, {
    "old.js": "a.only(1)\n",
    "app.js": "",
    ".gitignore": "out.js\n",
  });
  expect(script("echo b >> old.js; cp old.js out.js")).toBe("");
  expect(script("mv old.js moved.js")).toBe("");
  expect(script("echo 'b.only(2)' >> app.js")).toContain(
    "It added text that matches `\\.only\\(` to `app.js`.",
  );
  sh("echo 'b(2)' > app.js");
  expect(stop()).toBeUndefined();
});

test("protect-policy reports the policy and the settings, and not an approval", () => {
  const { script, call, sh } = session(rule("guard", "protect-policy"));
  const local = (json) => `echo '${JSON.stringify(json)}' > .claude/settings.local.json`;
  expect(script(local({ permissions: { allow: ["Bash(make:*)"] } }))).toBe("");
  const report = script("echo x >> ABP.md; echo {} > .claude/settings.json");
  expect(report).toContain("`.claude/settings.json`, `ABP.md`");
  call(undoIn(report));
  expect(sh("git diff --name-only ABP.md .claude/settings.json")).toBe("");
  expect(script(local({ disableAllHooks: true }))).toContain("`.claude/settings.local.json`");
});

test("written-by lets its command change the path, and is named otherwise", () => {
  const policy = rule(
    "lock",
    "protect-path",
    "path: `pnpm-lock.yaml`",
    "written-by: `pnpm install`",
  );
  const { call, script } = session(policy, { "pnpm-lock.yaml": "a\n" });
  expect(call("cd . && pnpm i --offline", "echo b > pnpm-lock.yaml")).toBe("");
  expect(call("pnpm install && rm pnpm-lock.yaml")).toMatch(
    /^Refused.*only by running `pnpm install`/s,
  );
  expect(script("echo c > pnpm-lock.yaml")).toMatch(/^This call.*only by running `pnpm install`/s);
});

test("no content goes into the state, and no secret into git", () => {
  const policy =
    rule("env", "protect-path", "path: `.env`, `notes`") +
    rule("secret", "protect-secret", "path: `.env`");
  const { script, sh, run, home } = session(policy, {
    ".gitignore": ".env\n",
    ".env": "KEY=fake-value\n",
  });
  const blob = sh("echo fake-note > notes; git hash-object .env").trim();
  expect(script("echo x | tee -a .env notes")).toContain("There is no earlier copy of `.env`");
  expect(run("git", ["cat-file", "-e", blob]).status).toBe(1);
  expect(run("grep", ["-rlE", `fake-|${blob}`, home]).stdout).toBe("");
});

test.each(["out/keep/", "./out/keep/a.js", "out/*/a.js", "linked/", "~/notes"])(
  "the path %s is watched",
  (path) => {
    const { script, sh } = session(rule("kept", "protect-path", `path: \`${path}\``), {
      ".gitignore": "out/\n",
      "out/keep/a.js": "",
    });
    sh("ln -s out/keep linked; touch ~/notes");
    expect(script("echo x > out/other.js")).toBe("");
    expect(script("echo x | tee out/keep/a.js ~/notes")).toContain("broke rule kept");
  },
);

test("the canary counts a report", () => {
  const [row] = ruleRows([
    {
      rule: { id: "1", kind: "protect-path", mode: "enforce", params: {} },
      count: { refused: 0 },
      logged: { refused: 2, reported: 1 },
    },
  ]);
  expect(row).toEqual({ label: "rule 1", value: "2 refused, 1 reported", alarming: true });
});

test("outside a repository a change is reported too", () => {
  const { script, call, project } = session(MIGRATIONS, FILES, { inGit: false });
  const report = script(`echo x | tee ${FIRST} migrations/new`);
  expect(report).toContain(`There is no earlier copy of \`${FIRST}\``);
  expect(call(undoIn(report))).toBe("");
  expect(existsSync(join(project, "migrations/new"))).toBe(false);
});

test("when git fails the call runs, and the person is told", () => {
  const { hook, write } = session(MIGRATIONS);
  write(".git/index", "broken");
  expect(
    hook("tool", "PreToolUse", { tool_name: "Bash", tool_input: { command: "make" } }),
  ).toEqual({
    systemMessage: expect.stringContaining("cannot report what this call changes"),
  });
});

test("a change that a person allowed is not reported, by the line or by a script", () => {
  const box = session(MIGRATIONS);
  for (const play of [box.call, box.script]) {
    box.abp(["allow", "applied"]);
    expect(play(`echo more >> ${FIRST}`)).toBe("");
  }
  expect(box.script(`echo more >> ${FIRST}`)).toContain("rule applied");
});
