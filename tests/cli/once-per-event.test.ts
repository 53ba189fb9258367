import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { forbid, ON_NEWEST, project } from "../support/installed.ts";

const OWN = ".github/hooks/abp.json";
const CLAUDE_CODE = [".claude/settings.json", ".claude/settings.local.json"];
const BOTH = [...ON_NEWEST, "--copilot", "latest"];
const POLICY = `${forbid("git tag")}- Scan first.
  - kind: check-before
  - command: \`make\`
  - run: \`echo >> ../scans\`
`;

function installedFor(flags) {
  const box = project({ "ABP.md": POLICY, "../scans": "" });
  box.install(...flags);
  return {
    ...box,
    scans: () => box.read("../scans").length,
    /** What each file's gate prints, when Copilot CLI runs them in turn for one call. */
    call(files, command, timestamp = "2026-01-01T00:00:00.000Z") {
      const input = { hook_event_name: "PreToolUse", tool_name: "Bash", timestamp };
      return files.map((file) => {
        const { hooks } = JSON.parse(box.read(file));
        const line = hooks.PreToolUse.flatMap((group) => group.hooks).find((hook) =>
          / tool \|\|/.test(hook.command),
        ).command;
        const env = { COPILOT_CLI: "1" };
        return box.runLine(line, { ...input, tool_input: { command } }, { env }).stdout;
      });
    },
  };
}

test.for([
  ["both CLIs", BOTH, [OWN, ...CLAUDE_CODE]],
  ["Claude Code alone", ON_NEWEST, CLAUDE_CODE],
])("installed for %s, a check runs once for each call", ([, flags, files]) => {
  const { call, scans } = installedFor(flags);
  call(files, "make");
  expect(scans()).toBe(1);
  call(files, "make all");
  expect(scans()).toBe(2);
  call(files, "make", "2026-01-01T00:00:01.000Z");
  expect(scans()).toBe(3);
});

test.for([
  ["both CLIs", BOTH, OWN],
  ["Claude Code alone", ON_NEWEST, CLAUDE_CODE[0]],
])("installed for %s, two equal calls in one reply are both refused", ([, flags, first]) => {
  const refused = expect.stringContaining("Refused by rule 1");
  expect(installedFor(flags).call([first, first], "git tag v1")).toEqual([refused, refused]);
});

test("Claude Code's hook still judges a call that Copilot CLI's own hook has not", () => {
  const { call } = installedFor(BOTH);
  expect(call([CLAUDE_CODE[0]], "git tag v1")[0]).toContain("Refused by rule 1");
});

test("a broken gate tells Copilot CLI's model how to repair it", () => {
  const box = installedFor(BOTH);
  rmSync(join(box.project, ".abp"), { recursive: true });
  expect(JSON.parse(box.call([OWN], "ls")[0])).toEqual({
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringContaining('Run "abp-recipes install" again'),
  });
});

test("a broken gate whose rules only observe lets Copilot CLI's call run", () => {
  const box = project({ "ABP.md": `${forbid("git tag")}  - mode: observe\n` });
  box.install("--copilot", "latest");
  box.write(".abp/runtime.cjs", "throw new Error();");
  const call = { tool_name: "Bash", tool_input: { command: "git tag v1" } };
  expect(box.runLine(box.hookLine("PreToolUse", OWN), call)).toMatchObject({
    status: 0,
    stdout: "",
  });
});
