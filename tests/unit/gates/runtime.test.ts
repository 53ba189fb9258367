import { expect, onTestFinished, test, vi } from "vitest";
import { logVerdicts, readGateCounts } from "../../../src/runtime/gates/log.ts";
import { runScript } from "../../../src/runtime/gates/run-script.ts";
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

test("counts are kept by session and by rule", () => {
  vi.stubEnv("XDG_STATE_HOME", scratch().home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const enforcing = rule("forbid-command");
  const observing = { ...enforcing, id: "2", mode: "observe" };
  const verdicts = [enforcing, observing].map((each) => ({ rule: each, outcome: "refuse" }));
  for (const session of ["../a", "../a", "b"]) logVerdicts(verdicts, { input: { session } });
  expect(Object.fromEntries(readGateCounts("../a"))).toEqual({
    1: { refused: 2, asked: 0, observed: 0, unknown: 0, met: 0 },
    2: { refused: 0, asked: 0, observed: 2, unknown: 0, met: 0 },
  });
  expect(readGateCounts("c").size).toBe(0);
});
