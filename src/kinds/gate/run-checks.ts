import type { Rule } from "../../model/policy.ts";
import type { World } from "./world.ts";

/** Runs a rule's checks in order. Describes the first failure, or returns undefined if all pass. */
export async function firstCheckFailure(
  rule: Rule,
  run: NonNullable<World["run"]>,
  { cwd, seconds: allSeconds }: { cwd: string; seconds: number },
  prepare: (script: string) => string = (script) => script,
): Promise<string | undefined> {
  const scripts = rule.params.run ?? [];
  const seconds = Math.floor(allSeconds / scripts.length);
  for (const script of scripts) {
    const { passed, timedOut, output } = await run(prepare(script), { cwd, seconds });
    if (passed) continue;
    const how = timedOut ? `did not finish in ${seconds} seconds` : "failed";
    return `\`${script}\` ${how}.${output.trim() && ` It printed:\n${output.trim()}`}`;
  }
  return undefined;
}
