import { join } from "node:path";
import { DRIVERS } from "../../harness/drivers.ts";
import {
  type CheckResult,
  findContradiction,
  judgeCheck,
  observedFiles,
} from "../../harness/judge-check.ts";
import { toPowerShellTrial } from "../../harness/powershell-trial.ts";
import type { Recording } from "../../harness/recording.ts";
import type { Plan } from "../../install/plan.ts";
import { readAssets } from "../../install/planning/assets.ts";
import { mapHandlers } from "../../install/planning/hook-groups.ts";
import type { Config } from "../../model/recipe-schema.ts";
import type { MeasuredSystem } from "../../model/systems.ts";
import type { Check, Control, Trial } from "../../model/trial.ts";
import { readsAlikeInCmd } from "../../system/shell-lines.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { saveRecording } from "../artifacts.ts";
import { compileCatalogue } from "../catalogue/compile.ts";
import type { ExamItem } from "../catalogue/exam.ts";
import { hashData } from "../fingerprint/digest.ts";
import { reconcile } from "../sweep/record.ts";
import type { Work } from "../sweep/work.ts";
import { literalPlan, recipePlan } from "../trial-plans.ts";
import { type LabMachine, openMachine } from "./machine.ts";

function needsSh({ setup, steps }: Trial): boolean {
  const lines = steps.flatMap((step) => ("byHand" in step ? step.byHand : []));
  return [...(setup ? [setup] : []), ...lines].some((line) => !readsAlikeInCmd(line));
}

/** The faults, the tampering and the other scopes need a container. Most controls need `sh`. */
function isPlayable({ scope, check }: ExamItem, { hasSh, usesPowerShell }: LabMachine): boolean {
  const { tier, trial, control = "bare" } = check;
  if (scope !== "project" || tier === "tamper" || tier === "fault" || trial.shIsBash) return false;
  if (!hasSh && needsSh(trial)) return false;
  if (!usesPowerShell) return true;
  const hasControl = control === "bare" || control === "blocks-everything";
  return hasControl && tryOrUndefined(() => toPowerShellTrial(trial)) !== undefined;
}

function controlConfig({ platform }: Work, control: Control, machine: LabMachine): Config {
  if (control === "bare") return {};
  const config = DRIVERS[platform].controls[control];
  const command = "$null = [Console]::In.ReadToEnd(); [Console]::Error.Write('Blocked.'); exit 2";
  return machine.usesPowerShell ? mapHandlers(config, (each) => ({ ...each, command })) : config;
}

/** Runs those of the work's checks that can be played outside a container, one after another. */
export async function* runChecksOn(
  os: MeasuredSystem,
  kit: string,
  work: Work,
): AsyncGenerator<[ExamItem, CheckResult]> {
  const { platform, version } = work;
  const machine = await openMachine(os, kit, platform, version);
  const { locations } = machine;
  const inputs = {
    version,
    locations,
    catalogue: compileCatalogue(),
    assets: readAssets(join(kit, "dist")),
  };
  const items = work.items.filter((item) => isPlayable(item, machine));
  const runs = new Map<string, Recording>();

  async function play(name: string, { trial }: Check, plan: Plan | undefined): Promise<Recording> {
    const key = `${name} ${hashData(trial)}`;
    const known = runs.get(key);
    if (known) return known;
    const watch = items.flatMap(({ check }) => (check.trial === trial ? observedFiles(check) : []));
    const recording = await machine.play({ platform, trial, plan, watch });
    saveRecording([platform, os, version, name, hashData(trial).slice(0, 8)], recording);
    runs.set(key, recording);
    return recording;
  }

  async function runCheck({ recipe, scope, check }: ExamItem): Promise<CheckResult> {
    const playControl = (control: Control): Promise<Recording> =>
      play(control, check, literalPlan(platform, controlConfig(work, control, machine), locations));
    const run = await play(recipe.id, check, recipePlan(recipe, scope, check.trial, inputs));
    const result = judgeCheck(check, run, await playControl(check.control ?? "bare"));
    if (result.outcome !== "failed" || check.control !== "blocks-everything") return result;
    // The trials were written on Linux. A call that fails here by itself was not blocked.
    const saw = findContradiction(check.expect, await playControl("bare"));
    return saw ? { outcome: "inconclusive", saw: `with nothing installed, ${saw}` } : result;
  }

  for (const item of items) {
    const first = await runCheck(item);
    if (first.outcome === "failed") runs.clear();
    yield [item, first.outcome === "failed" ? reconcile(first, await runCheck(item)) : first];
  }
}
