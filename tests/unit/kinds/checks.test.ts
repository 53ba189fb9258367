import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { toToolUse } from "../../../src/harness/claude-code/tool-uses.ts";
import { createScratchProject, writeScratchFile } from "../../../src/harness/scratch-project.ts";
import { listMarks, listReplies } from "../../../src/harness/trial-replies.ts";
import { EXAMS } from "../../../src/kinds/exams.ts";
import { judgeCall } from "../../../src/kinds/judge.ts";
import { batchTrial } from "../../../src/lab/batch.ts";
import { KIND_IDS } from "../../../src/model/ids.ts";
import type { Trial } from "../../../src/model/trial.ts";
import { TIERS } from "../../../src/model/vocabulary.ts";
import { parseToolCall } from "../../../src/platforms/claude-code/tool-call.ts";
import { parsePolicy } from "../../../src/policy/parse.ts";
import { diskWorld } from "../../../src/runtime/gates/disk-world.ts";
import { runScript } from "../../../src/runtime/gates/run-script.ts";

const parseRules = ({ policy }: Trial) => parsePolicy(policy, { file: "ABP.md", hash: "" }).rules;
const findDuplicates = (names: string[]) =>
  names.filter((name, index) => names.indexOf(name) !== index);

describe.each(KIND_IDS)("the exam of %s", (kind) => {
  const checks = EXAMS[kind].checks;

  test("starts with a required check, and is in the order of the tiers", () => {
    const ranks = checks.map(({ tier }) => TIERS.indexOf(tier));
    expect(ranks[0]).toBe(0);
    expect(ranks).toEqual([...ranks].sort());
  });

  test("names each check once", () => {
    expect(findDuplicates(checks.map(({ id }) => id))).toEqual([]);
  });

  test("has policies that parse", () => {
    for (const trial of new Set(checks.map((check) => check.trial))) {
      expect(parseRules(trial)).not.toEqual([]);
    }
  });
});

describe.each(["basics", "ordinary"])("the %s batch", (batch) => {
  const members = KIND_IDS.flatMap((kind) => {
    const trial = EXAMS[kind].checks.find((check) => check.trial.batch === batch)?.trial;
    return trial ? [{ kind, trial }] : [];
  });
  const trials = members.map(({ trial }) => trial);
  const whole = batchTrial(trials[0] as Trial, KIND_IDS).trial;

  test("has no file, mark or rule id that two trials use", () => {
    expect(findDuplicates(trials.flatMap(({ files }) => Object.keys(files ?? {})))).toEqual([]);
    const replies = whole.steps.flatMap((step) => ("prompt" in step ? (step.replies ?? []) : []));
    expect(findDuplicates(listMarks(replies))).toEqual([]);
    expect(findDuplicates(parseRules(whole).map(({ id }) => id))).toEqual([]);
  });

  // If another kind's rule stopped a call, its check would pass even with its own kind broken.
  test("has no call that another kind's rule stops", async () => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "abp-batch-")));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [project, home] = [join(folder, "project"), join(folder, "home")];
    const env = { HOME: home, PATH: "/usr/bin:/bin" };
    createScratchProject(whole, { project, home, env });
    const world = {
      ...diskWorld({
        projectRoot: project,
        home,
        policyPaths: ["ABP.md", ".abp", ".claude/settings.json"],
        freshAfter: async () => Date.now() - 60_000,
      }),
      run: runScript,
    };

    const rules = parseRules(whole);
    const stoppedBy = new Set<string>();
    for (const { kind, trial } of members) {
      for (const reply of listReplies(trial)) {
        if ("say" in reply || "repeat" in reply) continue;
        const { name, input } = toToolUse(reply, "", project, new Map());
        const call = parseToolCall(name, input, project);
        const others = rules.filter((rule) => rule.kind !== kind);
        expect((await judgeCall(others, call, world)).message, JSON.stringify(reply)).toBe("");

        const own = rules.filter((rule) => rule.kind === kind);
        if ((await judgeCall(own, call, world)).outcome !== "allow") stoppedBy.add(kind);
        else if ("write" in reply) writeScratchFile(join(project, reply.write), reply.content);
        else if ("shell" in reply) spawnSync("/bin/sh", ["-c", reply.shell], { cwd: project, env });
      }
    }
    expect([...stoppedBy]).toEqual(members.map(({ kind }) => kind));
  }, 30_000);
});
