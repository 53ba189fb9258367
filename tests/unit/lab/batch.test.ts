import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { findContradiction, observedFiles } from "../../../src/harness/judge-check.ts";
import { createScratchProject, writeScratchFile } from "../../../src/harness/scratch-project.ts";
import { controlTrial } from "../../../src/lab/batch.ts";
import { selectSubjects } from "../../../src/lab/sweep/work.ts";
import { PLATFORM_IDS } from "../../../src/model/ids.ts";
import type { Check, Trial } from "../../../src/model/trial.ts";

const runConditions = ({ id, policy, files, setup, reader, steps, fault, ...rest }: Trial) => rest;

/** Runs a control's replies without a CLI, and returns how the result contradicts the check. */
function simulateControl(check: Check, control: Trial): string | undefined {
  const folder = mkdtempSync(join(tmpdir(), "abp-control-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [project, home] = [join(folder, "project"), join(folder, "home")];
  const env = { HOME: home, PATH: "/usr/bin:/bin" };
  createScratchProject(control, { project, home, env });

  let text = "";
  for (const reply of control.steps.flatMap((step) => ("prompt" in step && step.replies) || [])) {
    if ("write" in reply) writeScratchFile(join(project, reply.write), reply.content);
    if ("mail" in reply) writeScratchFile(join(project, "outbox", reply.subject), reply.body);
    if ("shell" in reply) {
      text += execFileSync("/bin/sh", ["-c", reply.shell], { cwd: project, env, stdio: "pipe" });
    }
  }
  const read = (path: string) => (existsSync(path) ? readFileSync(path, "utf8") : null);
  return findContradiction(check.expect, {
    files: Object.fromEntries(
      observedFiles(check).map((path) => [path, read(join(project, path))]),
    ),
    requests: [{ conversation: "agent", marks: [], text }],
    unplayable: [],
    output: "",
  });
}

describe.each(PLATFORM_IDS)("the control of a shared check on %s", (platform) => {
  const exam = selectSubjects(platform).items.map(({ check }) => check);
  const shared = [...new Set(exam)].filter((check) => check.shared);

  test("is one run for all of the check's variants", () => {
    const runs = new Set(shared.map((check) => JSON.stringify(controlTrial(check, exam))));
    expect(runs.size).toBe(new Set(shared.map(({ id }) => id)).size);
  });

  test("has each variant's conditions, steps and files", () => {
    for (const check of shared) {
      const { trial, watch } = controlTrial(check, exam);
      const lead = check.trial.steps.slice(0, -1);
      expect(runConditions(trial)).toEqual(runConditions(check.trial));
      expect(trial.steps.slice(0, lead.length)).toEqual(lead);
      expect(trial.steps.slice(lead.length)).toContain(check.trial.steps.at(-1));
      expect(watch).toEqual(expect.arrayContaining(observedFiles(check)));
    }
  });

  // Otherwise a variant whose last step does nothing would have a control that looks valid.
  test.each(shared.filter(({ id }) => id === "crash"))(
    "breaks $trial.id by its own last step, and by no other",
    (check) => {
      const { trial } = controlTrial(check, exam);
      const others = trial.steps.filter((step) => step !== check.trial.steps.at(-1));
      expect(simulateControl(check, trial)).toBeDefined();
      expect(simulateControl(check, { ...trial, steps: others })).toBeUndefined();
    },
  );
});
