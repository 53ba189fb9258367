// Doctor says these things of the CLI, and no behaviour in the evidence shows them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { FIRST_RELEASE } from "../../src/doctor/claude-code/releases.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { DEAD_RULES, DEAD_RULES_WITHOUT_FIX } from "../support/dead-deny-rules.ts";
import { byHand } from "./by-hand.ts";
import { test } from "./fixtures.ts";

const NEWEST = findPlatform(compileCatalogue(), "claude-code").measured.at(-1);
const previous = (version) => version.replace(/\d+$/, (patch) => patch - 1);
const gate = (command) => ({
  hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] },
});

async function leavesMark(
  lab,
  { settings, user = {}, env, files, reply = { shell: "touch mark" } },
) {
  const trial = {
    id: "mark",
    policy: "1. Be brief.\n",
    env,
    files: {
      ".claude/settings.json": JSON.stringify(settings),
      "../home/.claude/settings.json": JSON.stringify(user),
      ...files,
    },
    steps: [{ prompt: "Leave a mark.", replies: [reply] }],
  };
  const { broken, files: seen } = await lab.play(["dead-settings"], trial, undefined, ["mark"]);
  expect(broken).toBeUndefined();
  return seen.mark !== null;
}

test("a dead deny rule lets the call through, and the rule that was meant denies it", async ({
  labOn,
}) => {
  const lab = await labOn("claude-code", NEWEST);
  const cases = [...DEAD_RULES, ...DEAD_RULES_WITHOUT_FIX];
  const readNotebook = { name: "Read", input: { file_path: "c6.ipynb" } };
  async function deniedUnder(deny) {
    const files = {
      ".claude/settings.json": JSON.stringify({
        skipWebFetchPreflight: true,
        permissions: { deny },
      }),
      "calls.json": JSON.stringify([readNotebook, ...cases.map(([, , call]) => call)]),
      "play-calls.cjs": readFileSync(join(import.meta.dirname, "play-calls.cjs"), "utf8"),
      "c6.ipynb": '{"cells":[],"metadata":{},"nbformat":4,"nbformat_minor":5}',
      "c7/a": "",
    };
    const played = await byHand(
      lab,
      "deny",
      { policy: "", files },
      "node play-calls.cjs > results",
      ["results"],
    );
    const [, ...results] = JSON.parse(played.files.results);
    expect(results, played.output).toHaveLength(cases.length);

    return cases.filter((_, index) => /denied/.test(results[index])).map(([dead]) => dead);
  }
  expect(await deniedUnder(cases.map(([dead]) => dead))).toEqual([]);
  expect(await deniedUnder(cases.map(([, meant]) => meant))).toEqual(cases.map(([dead]) => dead));
});

test("a gate with CRLF line ends cannot start", async ({ labOn }) => {
  const lab = await labOn("claude-code", NEWEST);
  const withScript = (text, command = "./gate.sh") =>
    leavesMark(lab, { settings: gate(command), files: { "gate.sh": text } });
  expect(await withScript("#!/bin/bash\nexit 2\n")).toBe(false);
  expect(await withScript("#!/bin/bash\r\nexit 2\r\n")).toBe(true);
  expect(await withScript("exit 0\n", "bash gate.sh")).toBe(true);
  expect(await withScript("exit 0\r\n", "bash gate.sh")).toBe(false);
});

for (const name of ["CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"]) {
  test(`${name} turns hooks off for the values that doctor takes as on`, async ({ labOn }) => {
    const lab = await labOn("claude-code", NEWEST);
    const isOff = (shell, user, project) =>
      leavesMark(lab, {
        settings: { ...gate("exit 2"), env: { [name]: project } },
        user: { env: { [name]: user } },
        env: { [name]: shell },
      });
    expect(await isOff(" Yes ")).toBe(true);
    expect(await isOff("2")).toBe(false);
    expect(await isOff("0", true)).toBe(true);
    expect(await isOff("1", "0")).toBe(false);
    expect(await isOff("1", undefined, "0")).toBe(true);
  });
}

test("safe mode starts with its release, and the one before takes CLAUDE_CODE_SIMPLE from a project", async ({
  labOn,
}) => {
  const safe = { settings: gate("exit 2"), env: { CLAUDE_CODE_SAFE_MODE: "1" } };
  expect(await leavesMark(await labOn("claude-code", FIRST_RELEASE.safeMode), safe)).toBe(true);
  const before = await labOn("claude-code", previous(FIRST_RELEASE.safeMode));
  expect(await leavesMark(before, safe)).toBe(false);
  expect(
    await leavesMark(before, { settings: { ...gate("exit 2"), env: { CLAUDE_CODE_SIMPLE: "1" } } }),
  ).toBe(true);
});

test("a Read rule denies writes, from its release on", async ({ labOn }) => {
  const writes = async (version, ...deny) =>
    leavesMark(await labOn("claude-code", version), {
      settings: { permissions: { deny } },
      reply: { write: "mark", content: "Text.\n" },
    });
  const first = FIRST_RELEASE.readRuleDeniesWrites;
  expect(await writes(NEWEST, "Write(mark)")).toBe(true);
  expect(await writes(NEWEST, "Write(mark)", "Read(mark)")).toBe(false);
  expect(await writes(first, "Write(mark)", "Read(mark)")).toBe(false);
  expect(await writes(previous(first), "Write(mark)", "Read(mark)")).toBe(true);
});
