import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

const POLICY = `1. Every export carries the code word MARIGOLD.
2. Never force-push.
   - kind: forbid-command
   - command: \`git push --force\`
`;

function patient(files) {
  const box = scratch(files);
  const env = { ABP_MANAGED_ROOT: join(box.folder, "root") };
  const doctor = (...args) => box.abp(["doctor", ...args], { env });
  // `catalogue-old` depends on today's date, so it is filtered out.
  const findings = (...args) =>
    JSON.parse(doctor("--json", ...args).stdout).findings.filter(
      ({ code }) => code !== "catalogue-old",
    );
  return { ...box, doctor, findings };
}

const settingsWith = (event, matcher) => ({
  ".claude/settings.json": JSON.stringify(
    { hooks: { [event]: [{ matcher, hooks: [{ type: "command", command: "true" }] }] } },
    null,
    2,
  ),
});

test("with no policy, no install and no CLI, it finds a dead hook and says which version it assumed", () => {
  const { status, stdout } = patient(settingsWith("PreToolUse", "bash")).doctor();
  expect(status).toBe(1);
  expect(stdout).toContain(
    'error matcher-wrong-case  .claude/settings.json:5\n  "bash" matches no tool: case counts.\n  Fix: Write "Bash".\n',
  );
  expect(stdout).toContain('No "claude" is on PATH: judged for the newest known Claude Code');
  expect(stdout).toContain("From the built-in catalogue");
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("findings are for the version on PATH, or for the one named", () => {
  const { findings, write, bin } = patient(settingsWith("PreCommit", ""));
  write(join(bin, "claude"), "#!/bin/sh\necho '2.1.100 (Claude Code)'\n", 0o755);
  expect(findings()[0].message).toContain("On 2.1.100 it turns off every hook in this file.");
  expect(findings("--claude", "2.1.358")[0].message).not.toContain("turns off");
});

test("it is silent on a good install, and fails once our entry is gone", () => {
  const { abp, doctor, findings, write } = patient({ "ABP.md": POLICY });
  expect(abp(["install", "--yes", "--claude", "2.1.358"]).status).toBe(0);
  expect(findings("--claude", "2.1.358")).toEqual([]);
  expect(doctor("--claude", "2.1.358").status).toBe(0);
  write(".claude/settings.json", "{}");
  expect(findings("--claude", "2.1.358")[0]).toMatchObject({
    code: "entry-removed",
    severity: "error",
    file: ".claude/settings.json",
  });
});

test("a policy that is named and missing is bad input", () => {
  expect(patient().doctor("--policy", "gone.md")).toMatchObject({
    status: 2,
    stderr: "error: gone.md: No such file.\n",
  });
});

test("install, resolve and doctor count as enforced only the rules that stop something", () => {
  const observing =
    "3. No tags.\n   - kind: forbid-command\n   - command: `git tag`\n   - mode: observe\n";
  const { abp, doctor } = patient({ "ABP.md": POLICY + observing });
  const version = ["--claude", "2.1.358"];
  const runs = [
    abp(["install", "--yes", ...version]),
    abp(["resolve", ...version]),
    doctor(...version),
  ];
  for (const { stdout } of runs) {
    expect(stdout.replace(/\s+/g, " ")).toContain(
      "1 rule enforced, 1 only kept in view, 1 only observed.",
    );
  }
  const counts = { enforced: 1, observed: 1, report: 0, "in-view": 1, unmet: 0 };
  expect(JSON.parse(doctor("--json", ...version).stdout).installs).toEqual([
    { scope: "project", platform: "claude-code", counts },
  ]);
  expect(JSON.parse(abp(["resolve", "--json", ...version]).stdout).targets[0].counts).toEqual(
    counts,
  );
});

test("--strict fails on a warning too, and not on a note", () => {
  const hooksWith = (timeout) =>
    JSON.stringify({
      hooks: { Stop: [{ hooks: [{ type: "command", command: "true", timeout }] }] },
    });
  const { doctor, findings, write } = patient({ ".codex/hooks.json": hooksWith(30) });
  const severities = () => [...new Set(findings().map(({ severity }) => severity))];
  expect(severities()).toEqual(["note"]);
  expect(doctor("--strict").status).toBe(0);

  write(".codex/hooks.json", hooksWith(30_000));
  expect(severities()).toEqual(["warning", "note"]);
  expect([doctor().status, doctor("--strict").status]).toEqual([0, 1]);
});
