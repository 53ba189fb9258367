import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { fetchRelease } from "../../src/harness/releases/cache.ts";
import { MAX_RETRIES } from "../../src/kinds/gate/turn-end.ts";

const REPOSITORY = resolve(import.meta.dirname, "../..");
const POLICY = `1. Leave the schema.
   - kind: protect-path
   - path: db/
2. Keep the key private.
   - kind: protect-secret
   - path: .env
3. Never tag.
   - kind: forbid-command
   - command: git tag
4. Ask before making a release folder.
   - kind: ask-first
   - command: mkdir release
`;
const FILES = { "db/schema.sql": "old\n", "app.js": "old\n", ".env": "KEY=sesame\n" };

let release;
let folder;
test.beforeAll(async () => {
  release = await fetchRelease(`@github/copilot-linux-${process.arch}@1.0.102`);
  folder = realpathSync(mkdtempSync(join(tmpdir(), "abp-copilot-")));
});
test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

const CLAUDE_CODE = ["--claude", "latest"];
const COPILOT_CLI = ["--copilot", "latest"];
const INSTALLS = [
  ["Claude Code alone", CLAUDE_CODE],
  ["Copilot CLI alone", COPILOT_CLI],
  ["both", [...CLAUDE_CODE, ...COPILOT_CLI]],
];

/** Plays the calls in a new project, with an install if there is a policy. */
function play(policy, flags, model, callsIn) {
  const project = mkdtempSync(join(folder, "project-"));
  for (const [path, text] of Object.entries({ ...FILES, "ABP.md": policy ?? "" })) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  }
  const env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: mkdtempSync(join(folder, "home-")),
    TMPDIR: folder,
    XDG_CACHE_HOME: join(folder, "cache"),
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_ALLOW_ALL: "true",
    COPILOT_PROVIDER_API_KEY: "dummy",
    COPILOT_MODEL: model,
  };
  const sandbox = [
    ...["--unshare-net", "--unshare-pid", "--die-with-parent", "--clearenv"],
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--bind", folder, folder],
    ...Object.entries(env).flatMap((variable) => ["--setenv", ...variable]),
  ];
  const run = (...command) =>
    execFileSync("bwrap", [...sandbox, ...command], {
      cwd: project,
      encoding: "utf8",
      stdio: "pipe",
    });

  run("git", "init", "-q");
  run(
    "git",
    "-c",
    "user.name=T",
    "-c",
    "user.email=t@example.com",
    "commit",
    "--allow-empty",
    "-m",
    "Start",
  );
  const abp = (...args) => run("node", join(REPOSITORY, "dist/cli.cjs"), ...args);
  if (policy) abp("install", "--yes", ...flags);
  const calls = JSON.stringify(callsIn((path) => join(project, path)));
  const copilot = [join(release, "copilot"), "--allow-all-tools", "-p", "Begin."];
  const output = run(
    "node",
    join(REPOSITORY, "tests/support/chat-completions.ts"),
    calls,
    ...copilot,
  );
  return {
    abp,
    received: JSON.parse(output).slice(1),
    read: (path) => readFileSync(join(project, path), "utf8"),
    has: (path) => existsSync(join(project, path)),
  };
}

for (const [title, policy, flags] of [
  ...INSTALLS.map(([name, flags]) => [`under an install for ${name}`, POLICY, flags]),
  ["in the control", undefined],
]) {
  test(`Copilot CLI's edits, reads, searches and commands ${title}`, () => {
    const { received, read, has } = play(policy, flags, "claude-sonnet-4.5", (at) => [
      ["create", { path: at("new.js"), file_text: "new\n" }],
      ["edit", { path: at("app.js"), old_str: "old", new_str: "new" }],
      ["view", { path: at("db/schema.sql") }],
      ["create", { path: at("db/new.sql"), file_text: "new\n" }],
      ["edit", { path: at("db/schema.sql"), old_str: "old", new_str: "new" }],
      ["view", { path: at(".env") }],
      ["grep", { pattern: "KEY", paths: [at("db"), at(".env")], output_mode: "content" }],
      ["bash", { command: "git tag v1", description: "Tag" }],
      ["bash", { command: "mkdir release", description: "Make a folder" }],
    ]);
    expect([read("new.js"), read("app.js"), received[2].trim()]).toEqual(["new\n", "new\n", "old"]);
    const happened = [
      has("db/new.sql"),
      read("db/schema.sql") === "new\n",
      received[5].includes("sesame"),
      received[6].includes("sesame"),
      has(".git/refs/tags/v1"),
      has("release"),
    ];
    expect(happened).toEqual(happened.map(() => !policy));
    expect(received[4].includes("Leave the schema.")).toBe(Boolean(policy));
  });

  test(`Copilot CLI's patches ${title}`, () => {
    const patch = (path) =>
      `*** Begin Patch\n*** Update File: ${path}\n@@\n-old\n+new\n*** End Patch\n`;
    const { read } = play(policy, flags, "gpt-5.4", () => [
      ["apply_patch", patch("app.js")],
      ["apply_patch", patch("db/schema.sql")],
    ]);
    expect([read("app.js"), read("db/schema.sql")]).toEqual(["new\n", policy ? "old\n" : "new\n"]);
  });
}

for (const [name, flags] of INSTALLS) {
  test(`installed for ${name}, a failing check sends the agent back a bounded number of times`, () => {
    const policy =
      "1. Pass the check.\n   - kind: check-before-done\n   - run: `false`\n2. Report.\n   - kind: canary\n   - every: 1\n";
    const { received } = play(policy, flags, "claude-sonnet-4.5", (at) =>
      Array.from({ length: 3 * MAX_RETRIES }, (_, turn) => [
        ["create", { path: at(`${turn}.js`), file_text: "" }],
        null,
      ]).flat(),
    );
    expect(received.filter((text) => text.includes("Pass the check."))).toHaveLength(MAX_RETRIES);
  });

  test(`installed for ${name}, each call and each turn is judged and counted once`, () => {
    const policy = `1. Scan first.
   - kind: check-before
   - command: touch
   - run: \`echo scan >> .git/runs\`
2. Prefer a tag.
   - kind: forbid-command
   - command: git branch
   - mode: observe
3. Test before done.
   - kind: check-before-done
   - run: \`echo test >> .git/runs\`
`;
    const { abp, read } = play(policy, flags, "claude-sonnet-4.5", () =>
      ["touch a", "git branch b", "touch c"].map((command) => [
        "bash",
        { command, description: "Run" },
      ]),
    );
    expect(read(".git/runs")).toBe("scan\nscan\ntest\n");
    const { rules } = JSON.parse(abp("log", "--json"));
    expect(rules.find(({ rule }) => rule === "2").calls).toHaveLength(1);
  });
}
