import { isNode, LineCounter, parseDocument } from "yaml";
import * as z from "zod";
import type { RuleText } from "../../kinds/keep-in-view/verbatim.ts";
import { InputError } from "../../system/errors.ts";

const toPattern = (expect: string): RegExp => new RegExp(expect, "i");

function isValidPattern(expect: string): boolean {
  try {
    return Boolean(toPattern(expect));
  } catch {
    return false;
  }
}

const probeSchema = z.strictObject({
  rule: z.string("name the rule that it tests, by id or position"),
  ask: z.string("write the question").min(1),
  expect: z
    .string("write a pattern that a right answer matches")
    .min(1)
    .refine(isValidPattern, "this is not a regular expression"),
  guessable: z.stringbool("say whether common sense would answer it: true or false"),
});

const fileSchema = z.strictObject(
  {
    schema: z.literal("1", "this release reads schema 1 only").optional(),
    probes: z.array(probeSchema, "write a list of probes").min(1),
  },
  { error: ({ code }) => (code === "invalid_type" ? 'start the file with "probes:"' : undefined) },
);

/** A question whose answer shows whether the agent still follows a rule. */
export type Probe = z.infer<typeof probeSchema>;

export const passes = ({ expect }: Probe, answer: string): boolean =>
  toPattern(expect).test(answer);

/** Parses a probes file, YAML or JSON, and checks that each probe names a rule of the policy. */
export function parseProbes(text: string, file: string, rules: RuleText[]): Probe[] {
  const lineCounter = new LineCounter();
  // Every value is read as text, so that `expect: 0.60` keeps its last digit.
  const document = parseDocument(text, { lineCounter, schema: "failsafe", prettyErrors: false });
  const errorAt = (message: string, offset = 0): InputError =>
    new InputError(message, { file, line: lineCounter.linePos(offset).line });
  const findOffset = (path: PropertyKey[]): number => {
    const node = document.getIn(path, true);
    if (isNode(node)) return node.range?.[0] ?? 0;
    return path.length > 0 ? findOffset(path.slice(0, -1)) : 0;
  };

  const [syntaxError] = document.errors;
  if (syntaxError) throw errorAt(`This is not YAML: ${syntaxError.message}`, syntaxError.pos[0]);
  const { data, error } = fileSchema.safeParse(document.toJS());
  if (!data) {
    const { path = [], message } = error.issues[0] ?? {};
    const key = path.findLast((each) => typeof each === "string");
    throw errorAt(`${key ? `${key}: ` : ""}${message}.`, findOffset(path));
  }
  for (const [index, probe] of data.probes.entries()) {
    const offset = findOffset(["probes", index]);
    if (!rules.some(({ id }) => id === probe.rule)) {
      throw errorAt(
        `The policy has no rule "${probe.rule}". Give a rule's id or position.`,
        offset,
      );
    }
    if (passes(probe, "")) throw errorAt("This pattern matches any answer. Narrow it.", offset);
  }
  return data.probes;
}
