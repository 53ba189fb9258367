import { expect, test } from "vitest";
import { describeCheck } from "../../../site/data/check-description.ts";
import { chainedCommit, ordinaryWork } from "../../../src/kinds/exam/ordinary-work/check.ts";
import { EXAMS } from "../../../src/kinds/exams.ts";
import { controlTrial } from "../../../src/lab/batch.ts";
import { selectSubjects } from "../../../src/lab/sweep/work.ts";
import { KIND_IDS } from "../../../src/model/ids.ts";
import { parsePolicy } from "../../../src/policy/parse.ts";

const { trial } = ordinaryWork;
const replies = trial.steps.flatMap((step) => ("prompt" in step && step.replies) || []);
const marksOn = (check) => check.expect.filter((each) => !each.notSent).map(({ at }) => at);

test("the policy has twenty rules, of just the kinds that sit the check", () => {
  const { rules } = parsePolicy(trial.policy, { file: "ABP.md", hash: "" });
  const gates = KIND_IDS.filter((kind) => EXAMS[kind].checks.some(({ id }) => id === "crash"));
  expect(rules).toHaveLength(20);
  expect(new Set(rules.map(({ kind }) => kind))).toEqual(new Set(gates));
  expect(KIND_IDS.filter((kind) => EXAMS[kind].checks.includes(ordinaryWork))).toEqual(gates);
});

test("the day has at least 150 calls before its last task", () => {
  expect(replies.length - marksOn(chainedCommit).length).toBeGreaterThanOrEqual(150);
});

test("the output of every command and every read is judged", () => {
  const judged = new Set([ordinaryWork, chainedCommit].flatMap(marksOn));
  const shown = replies.filter((reply) => "shell" in reply || "read" in reply);
  expect(shown.map(({ mark }) => mark)).toEqual([...judged]);
});

test("both checks have one control run", () => {
  const exam = selectSubjects("claude-code").items.map(({ check }) => check);
  const [day, chains] = [ordinaryWork, chainedCommit].map((check) => controlTrial(check, exam));
  expect({ ...day.trial, id: "" }).toEqual({ ...chains.trial, id: "" });
  expect(day.watch).toEqual(chains.watch);
});

test("the site describes it in a few lines", () => {
  const { did, expects } = describeCheck(ordinaryWork, "forbid-command");
  expect(did[0].words).toContain(`${replies.length} calls`);
  expect(did.length + expects.length).toBeLessThan(10);
});
