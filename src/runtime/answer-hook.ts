import { dirname, resolve } from "node:path";
import { WHOLE_POLICY } from "../model/compiled-rules.ts";
import { JOBS, type Job, refuseInsteadOfAsking } from "../model/hook-exchange.ts";
import { PLATFORM_IDS, type PlatformId } from "../model/ids.ts";
import { ADAPTERS } from "../platforms/adapters.ts";
import { findProjectRoot } from "../system/project-root.ts";
import type { Caller } from "./caller.ts";
import { hookWorld } from "./gates/hook-world.ts";
import type { HookContext } from "./hook-context.ts";
import { runJob } from "./jobs.ts";
import { incomingGateRules, readCompiledRules, servedRules } from "./read-rules.ts";

/** One run of a hook. Its folder and environment are those of the process. */
export interface HookCall {
  installFolder: string;
  platform: PlatformId;
  job: Job;
  part: number;
  /** The JSON that the CLI sent. */
  input: string;
  caller: Caller;
}

const USAGE = "usage: runtime.cjs PLATFORM JOB [PART]";

function oneOf<Name extends string>(names: readonly Name[], given: string | undefined): Name {
  const found = names.find((name) => name === given);
  if (!found) throw new Error(USAGE);
  return found;
}

export const toPlatform = (name: string | undefined): PlatformId => oneOf(PLATFORM_IDS, name);
export const toJob = (name: string | undefined): Job => oneOf(JOBS, name);

/** Undefined where the install has nothing for this CLI. The same hook line serves every branch. */
export async function readHookContext(call: HookCall): Promise<HookContext | undefined> {
  const { installFolder, platform, job, part, caller } = call;
  const compiled = await readCompiledRules(installFolder);
  const target = compiled.targets[platform];
  if (!target) return undefined;
  const { wire } = ADAPTERS[platform];
  const input = wire.read(job, JSON.parse(call.input));
  return {
    platform,
    input,
    caller,
    compiled,
    target,
    rules: servedRules(compiled, platform, job),
    keepsInView: target.serves[job]?.includes(WHOLE_POLICY) ?? false,
    part,
    installFolder,
    policyFile: resolve(installFolder, compiled.policyFile),
    projectRoot:
      compiled.scope === "project"
        ? dirname(installFolder)
        : findProjectRoot(wire.launchFolder(process.env) ?? input.cwd),
    cliVersion: wire.version(process.env),
  };
}

/** What the hook prints for the CLI. */
export async function answerHook(call: HookCall): Promise<string> {
  const { platform, job, caller } = call;
  const context = await readHookContext(call);
  if (!context) return "";
  // The hooks of a session's start, a prompt and a stop read transcripts and count turns.
  if (job !== "tool" && context.input.moment !== "after-call") await caller.requireOwnProcess();
  const incoming = job === "tool" ? await incomingGateRules(context, hookWorld(context)) : [];
  const reply = await runJob(job, { ...context, rules: context.rules.concat(incoming) });
  const { wire } = ADAPTERS[platform];
  const safe = wire.dropsQuestions?.(process.env) ? refuseInsteadOfAsking(reply) : reply;
  return wire.write(job, safe, context.input);
}
