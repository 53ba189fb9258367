import { relative } from "node:path";
import type { Command } from "commander";
import { describeWrongExample, judgeExamples } from "../../policy/examples.ts";
import { loadPolicy } from "../../policy/load.ts";
import { findMatches } from "../../runtime/gates/disk-world.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, wrap } from "../../system/output.ts";
import { pluralize } from "../../system/pluralize.ts";
import { type SharedFlags, withFlags } from "../flags.ts";
import { policyFileFromFlags } from "../policy-file.ts";

async function testExamples(flags: SharedFlags): Promise<void> {
  const { policy, file } = loadPolicy(policyFileFromFlags(flags));
  const examples = await judgeExamples(policy.rules, findMatches);
  const wrong = examples.filter(({ isRight }) => !isRight);
  process.exitCode = wrong.length > 0 ? EXIT.finding : EXIT.fine;

  if (flags.json) {
    const rows = examples.map(({ rule, isRight, ...rest }) => ({
      rule: rule.id,
      ...rest,
      right: isRight,
    }));
    printJson({ examples: rows });
  } else if (examples.length === 0) {
    print('No rule has an example. Put "blocks:" and "allows:" bullets under a rule.');
  } else {
    const total = pluralize(examples.length, "example");
    print(
      ...wrong.flatMap((each) =>
        wrap(describeWrongExample(each), `${relative(".", file)}:${each.rule.line}: `),
      ),
      `${total}: ${examples.length - wrong.length} right, ${wrong.length} wrong.`,
    );
  }
}

export function define(command: Command): void {
  withFlags(command, "policy", "json").action(testExamples);
}
