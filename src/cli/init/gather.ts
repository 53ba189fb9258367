import { mergeDrafted } from "../../policy/init/assist/draft.ts";
import { liftRules } from "../../policy/init/lift.ts";
import type { Repository } from "../../policy/init/repository.ts";
import type { NewRule } from "../../policy/init/write-policy.ts";
import { InputError } from "../../system/errors.ts";
import { askOwnCli, readAnswer } from "./assist.ts";
import type { InitFlags } from "./flags.ts";

export interface Gathered {
  rules: NewRule[];
  leftOut: string[];
  /** The `run` commands that a model wrote, and that the instruction file does not hold. */
  foreignCommands: string[];
}

/** The rules of an instruction file, with a model's help where the flags ask for it. */
export async function gatherRules(
  instructions: string,
  repository: Repository,
  flags: InitFlags,
): Promise<Gathered> {
  const drafted =
    flags.answer !== undefined
      ? await readAnswer(flags.answer, instructions)
      : flags.assist
        ? await askOwnCli(instructions, repository, flags)
        : [];
  const { rules, leftOut } = mergeDrafted(liftRules(instructions, repository), drafted);
  if (rules.length === 0) {
    const message = 'No hard rules ("never", "always", "must") found. Run init without --from.';
    throw new InputError(message, { file: flags.from ?? "" });
  }
  return {
    rules: rules.map(({ line, ...rule }) =>
      flags.observe && rule.kind !== "keep-in-view" ? { ...rule, mode: "observe" } : rule,
    ),
    leftOut,
    foreignCommands: drafted
      .flatMap(({ params }) => params.run ?? [])
      .filter((run) => !instructions.includes(run)),
  };
}
