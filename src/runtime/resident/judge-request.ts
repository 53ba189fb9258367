import { resolve } from "node:path";
import { answerHook, readHookContext, toJob, toPlatform } from "../answer-hook.ts";
import type { Caller } from "../caller.ts";
import { holdsNoSecret } from "../masking/filter.ts";
import { judgeShimCall } from "../shims/run-shim.ts";
import { parseExports, setEnvironment } from "./environment.ts";
import type { Request } from "./exchange.ts";

/**
 * What the caller would print if it started the runtime with the request's arguments, the first of which
 * is its install folder. Undefined if it has to do that after all.
 */
export async function judgeRequest(
  installFolder: string,
  { cwd, input, args, exports }: Request,
  caller: Caller,
): Promise<string | undefined> {
  const [callersInstall = "", platformName, job, ...rest] = args;
  if (resolve(callersInstall) !== installFolder) return undefined;
  setEnvironment(parseExports(exports));
  process.chdir(cwd);

  const platform = toPlatform(platformName);
  if (job === "shim") return (await judgeShimCall(platform, installFolder, rest, caller)).passed;
  const [part, filterInput = ""] = rest;
  const call = { installFolder, platform, job: toJob(job), caller };
  if (part !== "filter")
    return answerHook({ ...call, part: Number(part), input: new TextDecoder().decode(input) });
  const context = await readHookContext({ ...call, part: 1, input: filterInput });
  return context && (await holdsNoSecret(context, input)) ? "" : undefined;
}
