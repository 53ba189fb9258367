import { readFileSync, writeSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { WHOLE_POLICY } from "../model/compiled-rules.ts";
import { JOBS, refuseInsteadOfAsking } from "../model/hook-exchange.ts";
import { PLATFORM_IDS } from "../model/ids.ts";
import { OLDEST_NODE } from "../model/oldest-node.ts";
import { ADAPTERS } from "../platforms/adapters.ts";
import { findProjectRoot } from "../system/project-root.ts";
import { hookWorld } from "./gates/hook-world.ts";
import type { HookContext } from "./hook-context.ts";
import { runJob } from "./jobs.ts";
import { incomingGateRules, readCompiledRules, servedRules } from "./read-rules.ts";

async function main([
  script = "",
  platformName,
  jobName,
  part = "1",
  ...rest
]: string[]): Promise<void> {
  if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
    throw new Error(`Node ${process.versions.node} is too old`);
  }
  const platform = PLATFORM_IDS.find((id) => id === platformName);
  if (platform && jobName === "shim") {
    const { runShim } = await import("./shims/run-shim.ts");
    return runShim(platform, dirname(script), process.argv.slice(4));
  }
  const job = JOBS.find((name) => name === jobName);
  if (!platform || !job) throw new Error("usage: runtime.cjs PLATFORM JOB [PART]");

  const installFolder = dirname(script);
  const compiled = await readCompiledRules(installFolder);
  const target = compiled.targets[platform];
  // The same hook line serves every branch, and this branch's install may have no use for it.
  if (!target) return;

  const wire = ADAPTERS[platform].wire;
  // The output filter has a command's output on standard input, so its hook input is an argument.
  const [filterInput, shellId = ""] = part === "filter" ? rest : [];
  const input = wire.read(
    job,
    JSON.parse(filterInput ?? new TextDecoder().decode(readFileSync(0))),
  );
  const context: HookContext = {
    platform,
    input,
    compiled,
    target,
    rules: servedRules(compiled, platform, job),
    keepsInView: target.serves[job]?.includes(WHOLE_POLICY) ?? false,
    part: Number(part),
    installFolder,
    policyFile: resolve(installFolder, compiled.policyFile),
    projectRoot:
      compiled.scope === "project"
        ? dirname(installFolder)
        : findProjectRoot(wire.launchFolder(process.env) ?? input.cwd),
    cliVersion: wire.version(process.env),
  };
  if (filterInput) return (await import("./masking/filter.ts")).filterOutput(context, shellId);
  if (job === "tool") context.rules.push(...(await incomingGateRules(context, hookWorld(context))));
  const reply = await runJob(job, context);
  const safe = wire.dropsQuestions?.(process.env) ? refuseInsteadOfAsking(reply) : reply;
  const output = wire.write(job, safe, input);
  if (output) process.stdout.write(output);
}

// The hook command decides what a failure means: a tool gate refuses the call, and other hooks fail
// open.
main(process.argv.slice(1)).catch((error: unknown) => {
  writeSync(2, `abp-recipes: ${error instanceof Error ? error.message : error}\n`);
  process.exit(1);
});
