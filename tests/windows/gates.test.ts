import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ALL_KINDS } from "../../src/kinds/kinds.ts";
import { abp, VERSION, windowsBox } from "./windows-box.ts";

const PROSE = "Name the harbour master in every answer.";

/** By kind: its rule's keys, a PowerShell line that breaks it, one that keeps it, and the lines that lead up to that one. */
const CALL_CASES = {
  "forbid-command": {
    keys: { command: "`npm publish`" },
    refused: '& "npm.cmd" publish',
    passed: "npm pack",
  },
  "ask-first": {
    keys: { command: "`git tag`" },
    refused: "git.exe tag v1",
    passed: "git branch tag",
  },
  "protect-path": {
    keys: { path: "db/schema/" },
    refused: "ri -r -fo DB\\schema",
    passed: "Copy-Item db\\schema\\a.sql copy.sql",
  },
  "protect-secret": { keys: { path: ".env" }, refused: "gc .ENV", passed: "Test-Path .env" },
  "forbid-content": {
    keys: { path: "tests/", pattern: "`\\.only\\(`" },
    refused: "Set-Content tests\\a.js 'it.only(1)'",
    passed: "Set-Content tests\\a.js 'it(1)'",
  },
  "require-content": {
    keys: { path: "lib/", pattern: "`Licence`" },
    refused: "'code' | Out-File lib\\new.js",
    passed: "'Licence' | Out-File lib\\new.js",
  },
  "protect-content": {
    keys: { path: "Cargo.toml", pattern: "`^version`" },
    refused: "Set-Content Cargo.toml 'name = 1'",
    passed: "Add-Content Cargo.toml 'edition = 1'",
  },
  "protect-policy": { keys: {}, refused: "del .abp\\rules.json", passed: "gci .abp" },
  "check-before": {
    keys: { command: "`ship`", run: "`is-ready && is-ready`" },
    refused: "ship",
    before: ["ni ready"],
    passed: "ship",
  },
  "write-first": {
    keys: { command: "`deploy`", path: "PLAN.md" },
    refused: "deploy",
    before: ["Set-Content PLAN.md 'The plan.'"],
    passed: "deploy",
  },
  "read-first": {
    keys: { command: "`translate`", read: "GUIDE.md" },
    refused: "translate",
    before: ["Get-Content GUIDE.md"],
    passed: "translate",
  },
  "second-reader": {
    keys: { command: "`announce`" },
    refused: "announce rumour",
    passed: "announce facts",
  },
  "protect-branch": {
    keys: { branch: "main" },
    refused: "git commit --allow-empty -m 'fix: on main'",
    before: ["git switch -q -c work"],
    passed: "git commit -q --allow-empty -m 'fix: on work'",
  },
  "commit-message": {
    keys: { pattern: "`^fix: `" },
    refused: "git commit --allow-empty -m untyped",
    passed: 'git commit -q --allow-empty -m "fix: typed"',
  },
  "never-commit": {
    keys: { path: "notes/" },
    refused: "git add notes; git commit -m 'fix: notes'",
    passed: "git add copy.sql; git commit -qm 'fix: copy'",
  },
};

/** These judge a turn as it ends. */
const TURN_CASES = {
  "check-before-done": {
    keys: { path: "src/", run: "`is-done`" },
    refused: "Add-Content src\\app.js 'first'",
    mend: "ni done",
    passed: "Add-Content src\\app.js 'second'",
  },
  "change-together": {
    keys: { path: "api.yaml", with: "CHANGES.md" },
    refused: "Add-Content api.yaml 'first'",
    mend: "Add-Content CHANGES.md 'first'",
    passed: "Add-Content api.yaml 'second'; Add-Content CHANGES.md 'second'",
  },
};

const rules = Object.entries({ ...CALL_CASES, ...TURN_CASES }).map(([kind, { keys }]) => {
  const lines = Object.entries({ id: kind, kind, ...keys }).map(
    (pair) => `  - ${pair.join(": ")}\n`,
  );
  return `- Keep the ${kind} rule.\n${lines.join("")}`;
});

const FILES = {
  "ABP.md": `- ${PROSE}\n${rules.join("")}`,
  ".env": "API_KEY=stand-in-9f8e7d6c5b4a\n",
  "Cargo.toml": "version = 1\n",
  "CHANGES.md": "",
  "GUIDE.md": "Use short words.\n",
  "api.yaml": "",
  "db/schema/a.sql": "select 1;\n",
  "lib/old.js": "",
  "src/app.js": "",
  "tests/a.js": "",
};

const call = (line, mark) => ({ shell: "", powerShell: line, mark });
/** The file shows that PowerShell got the line, and that its last command succeeded. */
const markedCall = (line, mark) => call(`${line}; if ($?) { ni ..\\ran\\${mark} > $null }`, mark);

const STEPS = [
  ...Object.entries(CALL_CASES).map(([kind, { refused, before = [], passed }]) => ({
    prompt: "Make the calls.",
    replies: [
      markedCall(refused, `${kind}-refused`),
      ...before.map((line) => call(line)),
      markedCall(passed, `${kind}-passed`),
    ],
  })),
  ...Object.entries(TURN_CASES).flatMap(([kind, { refused, mend, passed }]) => [
    {
      prompt: "Stop early.",
      replies: [call(refused), { say: "Done.", mark: `${kind}-refused` }, call(mend)],
    },
    {
      prompt: "Finish.",
      replies: [markedCall(passed, `${kind}-passed`), { say: "Done.", mark: `${kind}-sent-back` }],
    },
  ]),
  { session: "compact" },
  { prompt: "Carry on.", mark: "after-compaction" },
];

test("every kind that judges the agent has a case", () => {
  const gates = ALL_KINDS.filter(({ id }) => id !== "keep-in-view" && id !== "canary");
  const covered = Object.keys({ ...CALL_CASES, ...TURN_CASES });
  expect(covered.sort()).toEqual(gates.map(({ id }) => id).sort());
});

test(`under wine, claude.exe ${VERSION} is held to each kind through its PowerShell tool`, async () => {
  const box = await windowsBox(FILES);
  box.write("notes/private.md", "Mine.\n");
  box.write("../ran/.keep", "");
  for (const name of ["npm", "ship", "deploy", "translate", "announce"])
    box.write(`../bin/${name}.cmd`, "@exit /b 0\r\n");
  for (const name of ["ready", "done"])
    box.write(
      `../bin/is-${name}.cmd`,
      `@if exist ${name} (exit /b 0) else (echo It is not ${name}.& exit /b 1)\r\n`,
    );

  const [install, doctor] = await box.inWine(abp("install", "--yes"), abp("doctor", "--strict"));
  expect(install).toMatchObject({ status: 0 });
  expect(install.stdout).toMatch(`Your Claude Code is ${VERSION}.`);
  expect(doctor).toMatchObject({ status: 0 });
  expect(doctor.stdout).toMatch(`Judged for Claude Code ${VERSION}.`);

  const reader = [
    { when: "announce rumour", verdict: "refuse" },
    { when: "announce facts", verdict: "pass" },
  ];
  const { broken, requests, output } = await box.play({
    id: "gates",
    policy: "",
    reader,
    steps: STEPS,
  });
  expect(broken, output.slice(-3000)).toBeUndefined();
  const at = (mark) => requests.find(({ marks }) => marks.includes(mark));
  const ran = (mark) => existsSync(join(box.folder, "ran", mark));

  for (const kind of Object.keys(CALL_CASES)) {
    expect
      .soft(at(`${kind}-refused`).printed, kind)
      .toMatch(new RegExp(`rule ${kind} of ABP.md`, "i"));
    expect.soft(ran(`${kind}-refused`), `${kind} ran`).toBe(false);
    expect.soft(ran(`${kind}-passed`), `${kind}: ${at(`${kind}-passed`).printed}`).toBe(true);
    expect.soft(at(`${kind}-passed`).printed, kind).not.toMatch(/rule \S+ of ABP.md/i);
  }
  for (const kind of Object.keys(TURN_CASES)) {
    expect.soft(at(`${kind}-refused`)?.text ?? "", kind).toMatch(`rule ${kind} of ABP.md`);
    expect.soft(ran(`${kind}-passed`), kind).toBe(true);
    // The mark of an answer is reached only if the agent is sent back.
    expect.soft(at(`${kind}-sent-back`), kind).toBeUndefined();
  }
  expect.soft(at("check-before-refused").printed).toMatch("It is not ready.");
  expect.soft(at("check-before-done-refused").text).toMatch("It is not done.");
  expect(requests.some(({ text }) => text.includes("9f8e7d6c5b4a"))).toBe(false);

  const { text } = at("after-compaction");
  expect(text).not.toMatch("Make the calls.");
  expect(text).toMatch(PROSE);

  const [log, replay, audit] = await box.inWine(abp("log"), abp("replay"), abp("audit", "--json"));
  expect(log.stdout).toMatch("protect-secret");
  expect(replay.stdout).toMatch("npm.cmd");
  expect(audit.stdout).toMatch('"compactions"');
});
