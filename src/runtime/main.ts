import { readFileSync, writeSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { PLATFORM_IDS } from "../platforms/ids.ts";
import { WIRES } from "../platforms/wires.ts";
import { projectRootOf } from "../system/project-root.ts";
import { type CompiledRules, WHOLE_POLICY } from "./compiled-rules.ts";
import { JOBS, refusingToAsk } from "./exchange.ts";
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

/**
 * Touching process.stdout loads Node's streams, so it takes only what a full pipe leaves over. Left
 * to end by itself, Node would first collect garbage.
 */
function writeAndExit(bytes: Buffer): void {
  let written = 0;
  try {
    if (bytes.length > 0) written = writeSync(1, bytes);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
  }
  if (written === bytes.length) process.exit(0);
  process.stdout.write(bytes.subarray(written));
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

  const wire = WIRES[platform];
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
        : projectRootOf(wire.launchFolder(process.env) ?? input.cwd),
    cliVersion: wire.version(process.env),
  });
  const safe = wire.dropsQuestions?.(process.env) ? refusingToAsk(reply) : reply;
  writeAndExit(Buffer.from(wire.write(job, safe)));
}

// The hook command decides what a failure means: a gate refuses, and the others let go.
main(process.argv.slice(1)).catch((error: unknown) => {
  writeSync(2, `abp-recipes: ${error instanceof Error ? error.message : error}\n`);
  process.exit(1);
});
