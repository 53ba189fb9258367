import type { Rule } from "../../model/policy.ts";
import type { Reader } from "../../model/reader.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import { resolvePath } from "../../system/paths.ts";
import { matchRule } from "../gate/matching.ts";
import type { Decision } from "../gate/parsed-call.ts";
import type { Ruling } from "../gate/verdict.ts";
import type { World } from "../gate/world.ts";
import {
  parseReaderAnswer,
  READER_INSTRUCTIONS,
  type ReaderInput,
  readerPrompt,
} from "./question.ts";

export const DEADLINE_SECONDS = 60;
const MAX_REASON_LENGTH = 2000;

async function readText(path: string, { home, projectRoot, read }: World): Promise<string> {
  const text = await read(
    path.startsWith("~/") ? resolvePath(home, path.slice(2)) : resolvePath(projectRoot, path),
  );
  if (text === undefined) throw new Error(`${path} cannot be read`);
  return text;
}

async function buildReaderInput(
  rule: Rule,
  { tool, input }: ToolCall,
  reader: Reader,
  world: World,
): Promise<ReaderInput> {
  const sources = (rule.params.sources ?? []).map(async (path) => ({
    path,
    text: await readText(path, world),
  }));
  const [policy, ...texts] = await Promise.all([readText(reader.policyFile, world), ...sources]);
  return { policy, rule: rule.text, sources: texts, call: { tool, input } };
}

function noVerdict(why: string): Ruling {
  return {
    outcome: "refuse",
    reason: `The second reader gave no verdict: ${why}. Only a pass lets the call through.`,
    instead: "try once more. If that fails too, tell the person.",
  };
}

export const decideSecondReader: Decision = async (rule, parsed, world) => {
  const { named, doubt } = matchRule(rule, parsed);
  if (!named) return doubt;
  const { reader } = world;
  if (!reader) {
    return { outcome: "pending", reason: `${named} runs only if a second reader passes it.` };
  }

  let answer: string;
  try {
    answer = await reader.ask({
      system: READER_INSTRUCTIONS,
      prompt: readerPrompt(await buildReaderInput(rule, parsed.call, reader, world)),
      model: rule.params.model?.[0],
      seconds: DEADLINE_SECONDS,
    });
  } catch (error) {
    return noVerdict(error instanceof Error ? error.message : String(error));
  }
  const verdict = parseReaderAnswer(answer);
  if (!verdict) return noVerdict("its answer was not in the agreed form");
  if (verdict.ok) return { outcome: "met", reason: "The second reader passed it." };
  return {
    outcome: "refuse",
    reason: `The second reader did not pass it: ${verdict.reason.slice(0, MAX_REASON_LENGTH)}`,
    instead: "mend what it found, and try again.",
  };
};
