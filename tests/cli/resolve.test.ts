import { describe, expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

const POLICY = `1. Every export carries the code word MARIGOLD.
2. Never force-push.
   - kind: forbid-command
   - command: \`git push --force\`
`;

function targetOf(args, files) {
  const { status, stdout } = scratch(files).abp(["resolve", "--json", ...args]);
  const { schema, targets } = JSON.parse(stdout);
  expect(schema).toBe(1);
  return { status, ...targets[0] };
}

const forbidCommandOn = (version) =>
  targetOf(["--claude", version, "--kind", "forbid-command"]).choices[0];

describe("on the real evidence", () => {
  test("2.1.294 has the timeout gap, and names the release that closes it", () => {
    const [before, after] = ["2.1.294", "2.1.295"].map(forbidCommandOn);
    expect(before).toMatchObject({
      recipe: "claude-code/shims",
      evidence: "tested",
      upgrade: { version: "2.1.295", recipe: "claude-code/shims", closes: ["timeout"] },
    });
    expect(before.gaps).toContain("timeout");
    expect(after).toMatchObject({ recipe: "claude-code/shims", evidence: "tested" });
    expect(after.holds).toContain("timeout");
    expect(after.config.settings.hooks.PreToolUse[0].hooks[0].onFailure).toBe("block");
  });

  test("a version range gets a key that its older releases ignore, and keeps their gap", () => {
    expect(forbidCommandOn(">=2.1.200")).toMatchObject({
      recipe: "claude-code/strict-gate",
      gaps: expect.arrayContaining(["timeout"]),
      fallback: { recipe: "claude-code/gate", before: "2.1.295", gaps: ["subfolder", "timeout"] },
    });
  });

  test.each(["2.1.211", "2.1.287", "2.1.295", "2.1.331", "2.1.358"])(
    "on %s, a protected branch is safe from a subfolder and inside a script",
    (version) => {
      const [choice] = targetOf(["--claude", version, "--kind", "protect-branch"]).choices;
      expect(choice.holds).toEqual(expect.arrayContaining(["subfolder", "script"]));
    },
  );

  test("on 2.1.210, a start in a subfolder is a gap", () => {
    const [choice] = targetOf(["--claude", "2.1.210", "--kind", "protect-branch"]).choices;
    expect(choice.gaps).toContain("subfolder");
  });

  test.each(["2.1.300", "2.1.331", "2.1.357"])("a managed gate is a boundary on %s", (version) => {
    const flags = ["--claude", version, "--kind", "forbid-command", "--scope", "managed"];
    expect(targetOf(flags).choices[0].barrier).toBe("boundary");
  });

  test("every kind has a tested recipe on the newest release", () => {
    const { status, choices } = targetOf(["--claude", "latest", "--strict"]);
    expect(choices.filter(({ recipe, evidence }) => !recipe || evidence !== "tested")).toEqual([]);
    expect(status).toBe(0);
  });

  test("a release newer than the evidence is untested, which fails only with --strict", () => {
    const { status, choices } = targetOf(["--claude", "9.0.0"]);
    expect(new Set(choices.map(({ evidence }) => evidence))).toEqual(new Set(["untested"]));
    expect(status).toBe(0);
    expect(targetOf(["--claude", "9.0.0", "--strict"]).status).toBe(1);
  });

  test("a release from before hooks gets no hook recipe", () => {
    const { choices } = targetOf(["--claude", "1.0.0"]);
    expect(choices.filter(({ config }) => config.settings?.hooks)).toEqual([]);
  });

  test("a policy is answered rule by rule", () => {
    const { choices } = targetOf(["--claude", "2.1.295"], { "ABP.md": POLICY });
    expect(choices).toMatchObject([
      { rule: "1", kind: "keep-in-view", barrier: "expectation" },
      { rule: "2", kind: "forbid-command", barrier: "setting" },
    ]);
  });

  test.each([
    [`${POLICY}   - barrier: boundary\n`, "it has no project scope"],
    ["- Be kind.\n  - barrier: setting\n", "not enforced by us"],
  ])("a barrier that no recipe reaches is reported, with exit 1 (%#)", (policy, words) => {
    const { status, stdout } = scratch({ "ABP.md": policy }).abp([
      "resolve",
      "--claude",
      "2.1.295",
    ]);
    expect(stdout).toContain("Unmet (nothing can be installed");
    expect(stdout).toContain(words);
    expect(status).toBe(1);
  });
});

test.each([
  [["resolve", "--claude", "2.1.294"]],
  [["resolve", "--claude", "1.0.0", "--codex", "latest", "--gemini", "latest"]],
  [["list"]],
])("%j fits 80 columns", (args) => {
  const lines = scratch().abp(args).stdout.split("\n");
  expect(lines.length).toBeGreaterThan(10);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test.each([
  [["show", "claude-code/strict-gate"]],
  [["show", "strict-gate"]],
  [["resolve", "--claude", "2.1.295", "--kind", "forbid-command"]],
])("%j prints the hook config", (args) => {
  const { stdout } = scratch().abp(args);
  expect(stdout).toContain(".claude/settings.json:");
  expect(stdout).toContain('"onFailure": "block"');
  expect(stdout).not.toContain("{{");
});

test("with no version flag, the installed CLI is asked", () => {
  const { abp, write, bin } = scratch();
  write(`${bin}/claude`, "#!/bin/sh\necho '2.1.295 (Claude Code)'\n", 0o755);
  expect(JSON.parse(abp(["resolve", "--json"]).stdout).targets).toMatchObject([
    { version: "2.1.295" },
  ]);
});

test.each([
  [
    ["resolve", "--claude", "banana"],
    /^error: "banana" is not a version of Claude Code\. Give a version such as \d/,
  ],
  [
    ["resolve", "--kind", "forbid-comand"],
    /Unknown kind "forbid-comand"\. Did you mean "forbid-command"\?/,
  ],
  [["resolve", "--claud", "2.1.295"], /unknown option '--claud'\. Did you mean --claude\?/],
  [["resolve", "--scope", "usr"], /Did you mean "user"\?/],
  [["resolve", "--allow", "mod"], /Did you mean "mods"\?/],
  [["resolv"], /Unknown command "resolv"\. Did you mean "resolve"\?/],
  [["show", "claude-code/gat"], /Did you mean "claude-code\/gate"\?/],
  [["resolve"], /No agent CLI is on PATH .* --claude latest/],
  [["verify"], /Nothing is installed\. Run "abp-recipes install" first\./],
])("%j gives one clear line and exit 2", (args, message) => {
  const { abp, bin } = scratch();
  const { status, stdout, stderr } = abp(args, { env: { PATH: bin } });
  expect(stderr).toMatch(message);
  expect({ status, stdout, lines: stderr.trim().split("\n").length }).toEqual({
    status: 2,
    stdout: "",
    lines: 1,
  });
});

test("--os answers for another system, with what is known not to carry over", () => {
  const args = ["resolve", "--claude", "latest", "--kind", "forbid-command"];
  const choiceOn = (...os) =>
    JSON.parse(scratch().abp([...args, ...os, "--json"]).stdout).targets[0].choices[0];
  const linux = choiceOn();
  expect(choiceOn("--os", "macos")).toMatchObject({ recipe: linux.recipe, gaps: linux.gaps });
  expect(choiceOn("--os", "windows").gaps).toContain("script");
  expect(linux.gaps).not.toContain("script");

  const { stdout } = scratch().abp([...args, "--os", "windows"]);
  expect(stdout).toMatch(/^Claude Code [\d.]+ on Windows, project scope/);
  expect(stdout).toContain("limit:");
  expect(stdout).not.toContain("Use the newest");
  expect(scratch().abp([...args, "--os", "wine"]).status).toBe(2);
});
