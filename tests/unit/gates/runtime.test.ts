import { writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { ownCaller } from "../../../src/runtime/caller.ts";
import { logVerdicts, readGateCounts } from "../../../src/runtime/gates/log.ts";
import { runScript } from "../../../src/runtime/gates/run-script.ts";
import { sessionFile } from "../../../src/runtime/gates/state-paths.ts";
import { scratch } from "../../support/scratch.ts";
import { rule } from "./support.ts";

test("a check that hangs is ended at its deadline, with all that it started", async () => {
  const result = await runScript("sleep 600 & sleep 600", { cwd: scratch().project, seconds: 0.1 });
  expect(result).toMatchObject({ passed: false, timedOut: true });
});

test("a check that leaves a process holding its output still finishes", async () => {
  const { passed, output } = await runScript("sleep 600 & echo $!", {
    cwd: scratch().project,
    seconds: 60,
  });
  process.kill(Number(output));
  expect(passed).toBe(true);
});

test("counts are kept by session, install and rule, and a line with no scope is read", () => {
  vi.stubEnv("XDG_STATE_HOME", scratch().home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const enforcing = rule("forbid-command");
  const observing = { ...enforcing, id: "2", mode: "observe" };
  const verdicts = [enforcing, observing].map((each) => ({ rule: each, outcome: "refuse" }));
  for (const session of ["../a", "../a", "b"])
    logVerdicts(verdicts, {
      input: { session },
      caller: ownCaller(),
      compiled: { scope: "user", policy: { rules: [enforcing, observing] } },
    });
  expect(Object.fromEntries(readGateCounts("../a", "user"))).toEqual({
    1: { refused: 2, asked: 0, observed: 0, unknown: 0, met: 0, reported: 0, allowed: 0 },
    2: { refused: 0, asked: 0, observed: 2, unknown: 0, met: 0, reported: 0, allowed: 0 },
  });
  expect(readGateCounts("c", "user").size).toBe(0);
  expect(readGateCounts("../a", "project").size).toBe(0);
  writeFileSync(sessionFile("c", "counts.jsonl"), '{"schema":1,"refused":["1"]}\n');
  expect(readGateCounts("c", "user").get("1")?.refused).toBe(1);
});
