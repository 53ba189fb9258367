import { join } from "node:path";
import { expect, test } from "vitest";
import { forbid, project } from "../support/installed.ts";
import { CLI } from "../support/scratch.ts";
import { lines } from "../support/transcript-lines.ts";

const LOG = "../home/.local/state/abp-recipes/gates/log.jsonl";
const OBSERVED =
  "- Do not push.\n  - kind: forbid-command\n  - command: `git push`\n  - mode: observe\n";

/** Writes a session in which the agent made these shell calls, and returns its file. */
function transcript(box, commands, { folder = box.project, name = "s" } = {}) {
  const file = join(
    box.home,
    ".claude/projects",
    folder.replace(/[^a-zA-Z0-9]/g, "-"),
    `${name}.jsonl`,
  );
  const calls = commands.map((command) => lines.call(`id-${command}`, "Bash", { command }));
  box.write(
    file,
    lines.prompt("Go.", { cwd: folder }) +
      calls.join("").replaceAll('"/project"', JSON.stringify(folder)),
  );
  return file;
}

function play(box, commands, from = ".") {
  const transcript_path = transcript(box, commands, { folder: join(box.project, from) });
  for (const command of commands) {
    box.runLine(
      box.hookLine("PreToolUse"),
      { transcript_path, tool_name: "Bash", tool_input: { command } },
      { from },
    );
  }
}

const json = (box, ...args) => JSON.parse(box.abp([...args, "--json"]).stdout);
const callsByRule = ({ rules }) =>
  Object.fromEntries(
    rules.map(({ rule, calls }) => [
      rule,
      calls.map(({ outcome, command }) => `${outcome} ${command}`),
    ]),
  );

test("log shows each rule's calls across worktrees, and stores no command", () => {
  const box = project({ "ABP.md": forbid("git tag") + OBSERVED + forbid("rm") });
  box.install();
  box.commit();
  box.git("worktree", "add", "../second");
  play(box, ["git tag first", "ls", "git push https://hunter2@example.invalid"]);
  play(box, ["git tag second"], "../second");
  const log = json(box, "log");
  expect(callsByRule(log)).toEqual({
    1: ["refused git tag first", "refused git tag second"],
    2: ["observed git push https://hunter2@example.invalid"],
    3: [],
  });
  expect(log.rules[2].advice).toBe("It has never fired.");
  expect(box.read(LOG)).not.toMatch(/hunter2|git tag/);
  expect(json(box, "log", "--rule", "2").rules).toHaveLength(1);
});

test("log follows a rule whose position has changed", () => {
  const box = project();
  box.install();
  play(box, ["git tag first"]);
  box.write("ABP.md", OBSERVED + forbid("git tag"));
  box.install();
  expect(callsByRule(json(box, "log"))).toEqual({ 1: [], 2: ["refused git tag first"] });
});

test("log reads first-version lines, passes over damaged ones, and calls a quiet observer ready", () => {
  const box = project({ "ABP.md": OBSERVED });
  box.install();
  const entry = (at, more) =>
    JSON.stringify({ schema: 1, at, project: box.project, session: "s", tool: "Bash", ...more });
  const now = new Date().toISOString();
  box.write(
    LOG,
    [
      entry("2020-01-01T00:00:00.000Z", { observed: ["1"] }),
      '{"sch',
      entry(now, { met: ["1"] }),
    ].join("\n"),
  );
  const [{ calls, advice }] = json(box, "log").rules;
  expect(calls).toMatchObject([{ outcome: "observed", command: null }]);
  expect(advice).toContain("looks ready to enforce");
  expect(json(box, "log", "--since", "7d").rules[0].calls).toEqual([]);
});

test("a rule is not called quiet for days that the log has lost", () => {
  const box = project({ "ABP.md": OBSERVED });
  box.install();
  box.run("touch", ["-d", "2020-01-01", ".abp/rules.json"]);
  const entry = JSON.stringify({
    schema: 1,
    at: new Date().toISOString(),
    project: box.project,
    met: ["9"],
  });
  box.write(LOG.replace("log.", "log.1."), `${entry}\n`);
  expect(json(box, "log").rules[0].advice).toBe("It has not fired as far back as the log goes.");
});

test("replay finds past calls for a rule that was added later, once each, and runs no check", () => {
  const check =
    "- Scan.\n  - kind: check-before\n  - command: `git commit`\n  - run: `touch ran`\n";
  const done = "- Test.\n  - kind: check-before-done\n  - run: `touch ran`\n";
  const box = project({ "ABP.md": forbid("git tag") + OBSERVED + check + done });
  transcript(box, ["ls", "git tag first", "git push", "git commit -m x"]);
  transcript(box, ["git tag first"], { name: "resumed" });
  const replay = json(box, "replay");
  expect(callsByRule(replay)).toEqual({
    1: ["refused git tag first"],
    2: ["observed git push"],
    3: ["checked git commit -m x"],
  });
  expect(replay.notReplayed).toEqual(["4"]);
  expect(box.git("status", "--short").stdout).toBe("?? ABP.md\n");
  expect(box.abp(["replay"]).stdout).toContain("against today's disk");
  expect(json(box, "replay", "--since", "1d").calls).toBe(0);
});

test("a command stays text in the terminal and in the page, which has a chart", () => {
  const box = project();
  transcript(box, ["git tag '<script>\u001b[2J'"]);
  expect(box.abp(["replay", "--html", "report.html"]).stdout).not.toContain("\u001b");
  expect(box.read("report.html")).toMatch(/Calls over time.*<svg.*&lt;script&gt;/s);
  expect(box.abp(["replay", "--html", "ABP.md"]).status).toBe(2);
});

test("replay shows progress on a terminal, and only there", () => {
  const box = project();
  transcript(box, ["ls"]);
  const terminal = "data:text/javascript,process.stderr.isTTY=true";
  expect(box.run(process.execPath, ["--import", terminal, CLI, "replay"]).stderr).toContain(
    "Replaying… 100%",
  );
  expect(box.abp(["replay"]).stderr).toBe("");
});
