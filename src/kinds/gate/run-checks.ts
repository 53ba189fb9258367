import type { Rule } from "../../model/policy.ts";
import { parseSeconds } from "../../system/duration.ts";
import { pluralize } from "../../system/pluralize.ts";
import type { Parameter } from "../kind.ts";
import { asByHand, findLoginPath } from "./check-shell.ts";
import type { World } from "./world.ts";

export const DEFAULT_TIMEOUT_SECONDS = 600;

/** The parameters of the kinds that run a check. */
export const RUN_AND_TIMEOUT: Record<string, Parameter> = {
  run: {
    type: "script",
    summary: "The check: a shell command that must exit 0.",
    required: true,
    repeats: true,
  },
  timeout: {
    type: "duration",
    summary: `How long the rule's checks may take together (${DEFAULT_TIMEOUT_SECONDS / 60}m).`,
  },
};

/** The seconds that a rule's `timeout` gives, if it has one. */
export const ruleTimeout = ({ params }: Rule): number | undefined =>
  params.timeout?.[0] ? parseSeconds(params.timeout[0]) : undefined;

export interface CheckFailure {
  folder: string;
  reason: string;
  /** Set when the time ran out, since there may then be nothing to mend. */
  instead?: string;
}

/**
 * Runs a rule's checks in order in each folder, all within the rule's timeout. Returns the first
 * failure. `setup` is shell code that runs before each check.
 */
export async function firstCheckFailure(
  rule: Rule,
  run: NonNullable<World["run"]>,
  folders: string[],
  setup = "",
): Promise<CheckFailure | undefined> {
  const loginPath = await findLoginPath(run);
  const allSeconds = ruleTimeout(rule) ?? DEFAULT_TIMEOUT_SECONDS;
  const deadline = Date.now() + allSeconds * 1000;
  for (const folder of folders) {
    for (const script of rule.params.run ?? []) {
      const seconds = Math.max(deadline - Date.now(), 1) / 1000;
      const line = asByHand(script, loginPath, setup);
      const { passed, timedOut, output } = await run(line, {
        cwd: folder,
        seconds,
        withoutSh: setup ? undefined : script,
      });
      if (passed) continue;
      const printed = output.trim() && ` It printed:\n${output.trim()}`;
      if (!timedOut) return { folder, reason: `\`${script}\` failed.${printed}` };
      return {
        folder,
        reason: `\`${script}\` did not finish within the rule's \`timeout\` of ${pluralize(allSeconds, "second")}.${printed}`,
        instead:
          "if it hangs, mend that. If it needs longer, ask the person to raise the rule's `timeout` in ABP.md and run `abp-recipes install`.",
      };
    }
  }
  return undefined;
}
