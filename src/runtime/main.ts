import { readFileSync, writeSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type CompiledRules, WHOLE_POLICY } from "../model/compiled-rules.ts";
import { JOBS, refuseInsteadOfAsking } from "../model/hook-exchange.ts";
import { PLATFORM_IDS } from "../model/ids.ts";
import { ADAPTERS } from "../platforms/adapters.ts";
import { findProjectRoot } from "../system/project-root.ts";
import { runJob } from "./jobs.ts";

function readCompiledRules(installFolder: string): CompiledRules {
  const compiled: CompiledRules = JSON.parse(
    readFileSync(resolve(installFolder, "rules.json"), "utf8"),
  );
  if (compiled.schema !== 1 || !Array.isArray(compiled.policy?.rules)) {
    throw new Error("rules.json is not in a format that this runtime reads");
  }
  return compiled;
}

async function main([script = "", platformName, jobName, part = "1"]: string[]): Promise<void> {
  const platform = PLATFORM_IDS.find((id) => id === platformName);
  const job = JOBS.find((name) => name === jobName);
  if (!platform || !job) throw new Error("usage: runtime.cjs PLATFORM JOB [PART]");

  const installFolder = dirname(script);
  const compiled = readCompiledRules(installFolder);
  const target = compiled.targets[platform];
  const served = target?.serves[job];
  if (!target || !served) throw new Error(`rules.json has no ${job} rules for ${platform}`);

  const wire = ADAPTERS[platform].wire;
  const input = wire.read(job, JSON.parse(readFileSync(0, "utf8")));
  const reply = await runJob(job, {
    platform,
    input,
    compiled,
    target,
    rules: compiled.policy.rules.filter((rule) => served.includes(rule.id)),
    keepsInView: served.includes(WHOLE_POLICY),
    part: Number(part),
    installFolder,
    policyFile: resolve(installFolder, compiled.policyFile),
    projectRoot:
      compiled.scope === "project"
        ? dirname(installFolder)
        : findProjectRoot(wire.launchFolder(process.env) ?? input.cwd),
    cliVersion: wire.version(process.env),
  });
  const safe = wire.dropsQuestions?.(process.env) ? refuseInsteadOfAsking(reply) : reply;
  const output = wire.write(job, safe);
  if (output) process.stdout.write(output);
}

// The hook command decides what a failure means: a tool gate refuses the call, and other hooks fail
// open.
main(process.argv.slice(1)).catch((error: unknown) => {
  writeSync(2, `abp-recipes: ${error instanceof Error ? error.message : error}\n`);
  process.exit(1);
});
