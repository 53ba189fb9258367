import { readFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { OLDEST_NODE } from "../model/oldest-node.ts";
import { errorMessage } from "../system/errors.ts";
import { answerHook, readHookContext, toJob, toPlatform } from "./answer-hook.ts";
import { ownCaller } from "./caller.ts";
import { LONGEST_WAIT_MILLISECONDS, NO_ANSWER, NOT_THERE } from "./resident/client-script.ts";

/** `resident` is how the launcher fared with the resident judge, if it may use one. */
async function runHook(installFolder: string, args: string[]): Promise<void> {
  const [platform, job, part = "1", resident] = args;
  const output = await answerHook({
    installFolder,
    platform: toPlatform(platform),
    job: toJob(job),
    part: Number(part),
    input: new TextDecoder().decode(readFileSync(0)),
    caller: ownCaller(resident === NO_ANSWER ? LONGEST_WAIT_MILLISECONDS : 0),
  });
  if (output) process.stdout.write(output);
  if (resident === NOT_THERE || resident === NO_ANSWER)
    (await import("./resident/start.ts")).ensureResident(installFolder);
}

/** The output filter has a command's output on standard input, so its hook input is an argument. */
async function runFilter(installFolder: string, args: string[]): Promise<void> {
  const [platform, , , input = "", shellId = "", readAhead] = args;
  const call = { installFolder, platform: toPlatform(platform), input, caller: ownCaller() };
  const context = await readHookContext({ ...call, job: "mask", part: 1 });
  const { filterOutput } = await import("./masking/filter.ts");
  if (context) await filterOutput(context, shellId, Boolean(readAhead));
}

async function main([script = "", ...args]: string[]): Promise<void> {
  if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
    throw new Error(`Node ${process.versions.node} is too old`);
  }
  const installFolder = dirname(script);
  if (args[0] === "resident")
    return (await import("./resident/serve.ts")).serve(installFolder, args[1] ?? "");
  if (args[1] === "shim")
    return (await import("./shims/run-shim.ts")).runShim(
      toPlatform(args[0]),
      installFolder,
      args.slice(2),
    );
  return args[2] === "filter" ? runFilter(installFolder, args) : runHook(installFolder, args);
}

// The hook command decides what a failure means: a tool gate refuses the call, and other hooks fail
// open.
main(process.argv.slice(1)).catch((error: unknown) => {
  writeSync(2, `abp-recipes: ${errorMessage(error)}\n`);
  process.exit(1);
});
