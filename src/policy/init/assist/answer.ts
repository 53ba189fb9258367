import { z } from "zod";
import type { World } from "../../../kinds/gate/world.ts";
import { allParameters, KINDS } from "../../../kinds/kinds.ts";
import { KIND_IDS } from "../../../model/ids.ts";
import { MODES } from "../../../model/policy.ts";
import { tryParseJson } from "../../../system/json.ts";
import { describeWrongExample, judgeExamples } from "../../examples.ts";
import type { LiftedRule } from "../lift.ts";
import { findFault, readBack } from "../validate.ts";

/** A model's rules that passed every check, and a sentence for each that did not. */
export interface CheckedAnswer {
  rules: QuotedRule[];
  faults: string[];
}

export type QuotedRule = LiftedRule & { quote: string };

const MAX_RULES = 300;
const MIN_QUOTE_LENGTH = 6;

// Control characters could add lines to the policy, or hide a command in a terminal.
const oneLine = z
  .string()
  .min(1)
  .max(1000)
  .regex(/^[^\p{Cc}\u202a-\u202e\u2066-\u2069]*$/u, "must be one line of plain text");
const answerSchema = z.object({ rules: z.array(z.unknown()).max(MAX_RULES) });
const ruleSchema = z.object({
  quote: z.string(),
  text: oneLine,
  kind: z.enum(KIND_IDS),
  mode: z.enum(MODES).default("enforce"),
  keys: z
    .record(z.string(), z.union([z.array(oneLine), oneLine.transform((value) => [value])]))
    .default({}),
});

/** The letters and digits of a text, so that a quote may drop markup and line breaks. */
export const comparable = (text: string): string =>
  text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

function findQuoteLine(quote: string, lines: string[]): number | undefined {
  const wanted = comparable(quote);
  let offset = wanted.length < MIN_QUOTE_LENGTH ? -1 : lines.join("").indexOf(wanted);
  if (offset < 0) return undefined;
  return (
    1 +
    lines.findIndex(({ length }) => {
      offset -= length;
      return offset < 0;
    })
  );
}

async function checkRule(
  given: unknown,
  lines: string[],
  findMatches: World["findMatches"],
): Promise<QuotedRule | string> {
  const { data, error } = ruleSchema.safeParse(given);
  if (!data) return z.prettifyError(error).replace(/\s+/g, " ");
  const { quote, text, kind, mode, keys } = data;
  const line = findQuoteLine(quote, lines);
  if (!line) return "Its quote is not in the file, or is too short to find.";
  const known = Object.keys(allParameters(KINDS[kind]));
  const unknown = Object.keys(keys).find((key) => !known.includes(key));
  if (unknown)
    return `${kind} has no key ${JSON.stringify(unknown)}. It takes ${known.join(", ")}.`;

  const params = Object.fromEntries(Object.entries(keys).filter(([, values]) => values.length > 0));
  const rule = { text, kind, mode, params, line, quote };
  const fault = findFault(rule);
  if (fault) return fault;
  const onlyNamesTools = params.tool && !params.command && !params.path;
  if (known.includes("blocks") && !onlyNamesTools && !(params.blocks && params.allows)) {
    return 'It needs an example under "blocks" and one under "allows".';
  }
  const wrong = (await judgeExamples([readBack(rule)], findMatches)).find(
    ({ isRight }) => !isRight,
  );
  return wrong ? describeWrongExample(wrong).replace(/^Rule 1/, "It") : rule;
}

/** Reads a model's answer as data. Words or a code fence around the JSON are passed over. */
export async function checkAnswer(
  answer: string,
  instructions: string,
  findMatches: World["findMatches"],
): Promise<CheckedAnswer> {
  const json = answer.slice(answer.search(/\{\s*"rules"/), answer.lastIndexOf("}") + 1);
  const { data } = answerSchema.safeParse(tryParseJson(json));
  if (!data)
    return {
      rules: [],
      faults: [`It is not a JSON object with a list of at most ${MAX_RULES} "rules".`],
    };

  const lines = instructions.split(/\r\n?|\n/).map(comparable);
  const checked: CheckedAnswer = { rules: [], faults: [] };
  for (const [index, given] of data.rules.entries()) {
    const result = await checkRule(given, lines, findMatches);
    if (typeof result === "string") checked.faults.push(`Rule ${index + 1}: ${result}`);
    else checked.rules.push(result);
  }
  return checked;
}
