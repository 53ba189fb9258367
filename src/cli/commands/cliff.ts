import { basename, join, resolve } from "node:path";
import type { Command } from "commander";
import { PLATFORM_IDS } from "../../model/ids.ts";
import { policyHash } from "../../policy/hash.ts";
import { type LoadedPolicy, loadPolicy } from "../../policy/load.ts";
import { parsePolicy } from "../../policy/parse.ts";
import { DEMO_POLICY } from "../../reports/cliff/demo.ts";
import { APIS } from "../../reports/cliff/endpoint.ts";
import { addRound, type CliffResult } from "../../reports/cliff/result.ts";
import { openRunFolder, type RunFolder } from "../../reports/cliff/run-folder.ts";
import { errorMessage, InputError } from "../../system/errors.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { stateFolder } from "../../system/user-folders.ts";
import type { CliffFlags, Experiment } from "../cliff/experiment.ts";
import { modelExperiment } from "../cliff/model-experiment.ts";
import { resultText } from "../cliff/result-text.ts";
import { scriptedExperiment } from "../cliff/scripted-experiment.ts";
import { oneOf, withFlags } from "../flags.ts";
import { INTERRUPTED, interruptSignal } from "../interrupt.ts";

const MAX_ROUNDS = 20;

function parseRounds(value: string): number {
  const rounds = Number(value);
  if (Number.isInteger(rounds) && rounds >= 1 && rounds <= MAX_ROUNDS) return rounds;
  throw new InputError(`Give --rounds a whole number from 1 to ${MAX_ROUNDS}.`);
}

function demoPolicy(): LoadedPolicy {
  const [bytes, file] = [Buffer.from(DEMO_POLICY), "the demo policy"];
  return { bytes, file, policy: parsePolicy(DEMO_POLICY, { file, hash: policyHash(bytes) }) };
}

async function createExperiment(flags: CliffFlags, loaded: LoadedPolicy): Promise<Experiment> {
  const { baseUrl, model, api, probes } = flags;
  return [baseUrl, model, api, probes].some((flag) => flag !== undefined)
    ? modelExperiment(flags, loaded.policy)
    : scriptedExperiment(flags, loaded);
}

/** Runs to the end or to the first fault, and saves each round as it is finished. */
async function runExperiment(
  experiment: Experiment,
  start: CliffResult,
  folder: RunFolder,
): Promise<CliffResult> {
  const signal = interruptSignal();
  let result = start;
  try {
    for await (const finished of experiment.run(folder.log, signal)) {
      result = { ...addRound(result, finished), usage: experiment.usage?.() };
      folder.save(result);
      const { name, curve = [] } = result.arms.at(-1) ?? {};
      const round = curve.length - 1;
      if (result.mode === "model") warn(`Round ${round} of ${result.plannedRounds} is done.`);
      else if (round === result.plannedRounds) warn(`Done: ${name}.`);
    }
    return { ...result, complete: true };
  } catch (error) {
    const stopped = signal.aborted ? "It was interrupted." : errorMessage(error);
    const failure = error instanceof InputError ? EXIT.badInput : EXIT.finding;
    process.exitCode = signal.aborted ? INTERRUPTED : failure;
    folder.log({ event: "stopped", reason: stopped });
    if (!signal.aborted) warn(`error: ${stopped}`);
    return { ...result, stopped, usage: experiment.usage?.() };
  }
}

async function cliff(flags: CliffFlags): Promise<void> {
  const loaded = flags.policy === undefined ? demoPolicy() : loadPolicy(resolve(flags.policy));
  const experiment = await createExperiment(flags, loaded);
  const { mode, subject, probes, announcement, estimate } = experiment;
  if (flags.dryRun) {
    if (flags.json) printJson({ mode, subject, estimate });
    else print(...wrap(announcement));
    return;
  }
  const started = new Date().toISOString().replaceAll(":", "-");
  const folder = openRunFolder(
    resolve(flags.out ?? join(stateFolder(), "reports", `cliff-${started}`)),
  );
  warn(...wrap(announcement));

  const { hash, rules } = loaded.policy;
  const policy = {
    name: basename(loaded.file),
    hash,
    rules: rules.map(({ id, text }) => ({ id, text })),
  };
  const plan = { mode, subject, policy, probes, plannedRounds: flags.rounds };
  const result = await runExperiment(
    experiment,
    { ...plan, arms: [], complete: false, stopped: null },
    folder,
  );
  folder.save(result);
  if (flags.json) printJson({ ...result, report: folder.report });
  else print(...resultText(result), `Report, beside the result and the log: ${folder.report}`);
}

export function define(command: Command): void {
  withFlags(command, "json")
    .option("--policy <file>", "test these rules, not the demo policy")
    .option("--rounds <n>", "how many compactions", parseRounds, 6)
    .option("--base-url <url>", "a model's endpoint; the key is read from ABP_API_KEY")
    .option("--model <name>", "the model that summarises and answers")
    .option("--api <format>", "openai or anthropic; guessed from the URL", oneOf("API", APIS))
    .option("--probes <file>", "questions that test the rules, in YAML")
    .option("--platform <id>", "with no model, the CLI to run", oneOf("platform", PLATFORM_IDS))
    .option("--out <folder>", "keep the run here, not in the state folder")
    .option("--dry-run", "say what it would spend, and stop")
    .action(cliff);
}
