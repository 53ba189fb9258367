import { join } from "node:path";
import { DRIVERS } from "../harness/drivers.ts";
import { type CheckResult, judgeCheck } from "../harness/judge-check.ts";
import type { Recording } from "../harness/recording.ts";
import { fetchRelease } from "../harness/releases/cache.ts";
import type { Plan } from "../install/plan.ts";
import { readAssets } from "../install/planning/assets.ts";
import { findRejectedEvent } from "../install/planning/platform-limits.ts";
import type { BehaviourValue } from "../model/catalogue-schema.ts";
import type { PlatformId } from "../model/ids.ts";
import type { Config } from "../model/recipe-schema.ts";
import type { Trial } from "../model/trial.ts";
import { findPlatform } from "../resolver/resolve.ts";
import { saveRecording } from "./artifacts.ts";
import { batchTrial, controlTrial } from "./batch.ts";
import type { Behaviour } from "./behaviour.ts";
import { compileCatalogue } from "./catalogue/compile.ts";
import type { ExamItem } from "./catalogue/exam.ts";
import { type ContainerSetup, startContainer } from "./container/container.ts";
import { findEngine } from "./container/engine.ts";
import { ensureImage } from "./container/image.ts";
import { buildKit } from "./container/kit.ts";
import { containerPool } from "./container/pool.ts";
import { hashData } from "./fingerprint/digest.ts";
import { selectSubjects } from "./sweep/work.ts";
import { literalPlan, type PlanInputs, recipePlan } from "./trial-plans.ts";

/** The lab, set up for one release. A run that several checks need is made once. */
export interface ReleaseLab {
  runCheck(item: ExamItem): Promise<CheckResult>;
  measure(behaviour: Behaviour): Promise<BehaviourValue | undefined>;
  /** Plays a trial under any plan. `name` is its folder below `.lab/`. */
  play(name: string[], trial: Trial, plan: Plan | undefined, watch: string[]): Promise<Recording>;
  /** What a plan for this release is made from. */
  planInputs(): PlanInputs;
  /** Drops the cached runs and reloads the evidence, so that later checks run again. */
  refresh(): void;
  close(): Promise<void>;
}

/** Finds the engine, and builds the image and the package if they need it. */
export function prepareContainers(): ContainerSetup {
  const engine = findEngine();
  return { engine, image: ensureImage(engine), kit: buildKit() };
}

export async function openReleaseLab(
  containerSetup: ContainerSetup,
  platform: PlatformId,
  version: string,
  containers: number,
): Promise<ReleaseLab> {
  const driver = DRIVERS[platform];
  const releaseFolder = await fetchRelease(driver.packageSpec(version, "linux"));
  const pool = containerPool(containers, () =>
    startContainer(containerSetup, platform, releaseFolder),
  );
  const assets = readAssets(join(containerSetup.kit, "dist"));
  const exam = selectSubjects(platform).items.map(({ check }) => check);
  const runs = new Map<string, Promise<Recording>>();
  let catalogue = compileCatalogue();
  const planInputs = (): PlanInputs => ({ version, catalogue, assets });

  const play: ReleaseLab["play"] = async (name, trial, plan, watch) => {
    const recording = await pool.play({ platform, trial, plan, watch });
    saveRecording([platform, version, ...name, trial.id], recording);
    return recording;
  };

  function playOnce(
    name: string[],
    trial: Trial,
    makePlan: () => Plan | undefined,
    watch: string[],
  ): Promise<Recording> {
    // Trials that differ only in id share one run, which is saved under the first id.
    const key = JSON.stringify([name, hashData({ ...trial, id: undefined }), watch]);
    const run = runs.get(key) ?? play(name, trial, makePlan(), watch);
    runs.set(key, run);
    return run;
  }

  return {
    play,
    planInputs: planInputs,
    async runCheck({ recipe, scope, check }) {
      const event = findRejectedEvent(findPlatform(catalogue, platform), version, recipe.config);
      if (event) return { outcome: "not-applicable", saw: `this release has no ${event} event` };
      const { control = "bare" } = check;
      const recipeBatch = batchTrial(check.trial, recipe.kinds);
      const controlBatch = controlTrial(check, exam);
      const controlConfig: Config = control === "bare" ? {} : driver.controls[control];
      const name = [recipe.id.slice(platform.length + 1), scope];
      const [run, controlRun] = await Promise.all([
        playOnce(
          name,
          recipeBatch.trial,
          () => recipePlan(recipe, scope, recipeBatch.trial, planInputs()),
          recipeBatch.watch,
        ),
        playOnce(
          ["controls", control],
          controlBatch.trial,
          () => literalPlan(platform, controlConfig),
          controlBatch.watch,
        ),
      ]);
      return judgeCheck(check, run, controlRun);
    },
    measure: (behaviour) =>
      behaviour.measure({
        releaseFolder,
        play(trial, config, watch = []) {
          const name = ["behaviours", hashData(config).slice(0, 6)];
          return playOnce(name, trial, () => literalPlan(platform, config), watch);
        },
      }),
    refresh() {
      runs.clear();
      catalogue = compileCatalogue();
    },
    close: () => pool.close(),
  };
}
