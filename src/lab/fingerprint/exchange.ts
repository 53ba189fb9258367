import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { type HookInput, type HookReply, JOBS, type Job } from "../../model/hook-exchange.ts";
import type { PlatformId } from "../../model/ids.ts";
import type { Action } from "../../model/tool-call.ts";
import { ADAPTERS } from "../../platforms/adapters.ts";
import { tryParseJson } from "../../system/json.ts";
import { packageFile } from "../../system/package-files.ts";
import { validate } from "../../system/validate.ts";

export const hookInputSchema = z.strictObject({ job: z.enum(JOBS), input: z.json() });
export type RecordedInput = z.infer<typeof hookInputSchema>;

/** What a real release sent to each job, one input a line. `lab inputs` records it. */
export function hookInputsFile(platform: PlatformId): string {
  return join(packageFile("evidence"), `${platform}.inputs.jsonl`);
}

export function readHookInputs(platform: PlatformId): RecordedInput[] {
  const file = hookInputsFile(platform);
  const lines = existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : [];
  return lines.map((line) => validate(hookInputSchema, JSON.parse(line), file));
}

const REPLIES: HookReply[] = [
  {},
  { context: "For the model." },
  { notice: "For the person." },
  { refuse: "The reason." },
  { ask: "The question." },
  { result: "The masked result." },
];

/** A masked result has the form of the tool's own, and a wire may look for its text in there. */
function maskedReply({ result }: HookInput): HookReply {
  const mask = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? "masked" : typeof value === "number" ? 0 : value;
  return { result: JSON.parse(JSON.stringify(result ?? null, mask)) };
}

function describeAction(action: Action): string[] {
  if (action.type === "shell") return [action.command];
  // A CLI on Windows may write the separators the other way.
  const path = action.path.replaceAll("\\", "/");
  return action.type === "write" ? [action.type, path, action.added] : [action.type, path];
}

/** Lists with no names in them, so that renaming a field changes nothing. Ids differ in each recording. */
function describeInput(input: HookInput): unknown[] {
  const { moment, source, prompt, answer, sentBack, call } = input;
  const ids = [
    input.session !== "unknown",
    input.transcript,
    input.callId,
    input.agent,
    input.result,
  ];
  return [
    moment,
    source,
    prompt,
    answer,
    sentBack,
    ids.map(Boolean),
    call?.tool,
    call?.actions.map(describeAction),
  ];
}

/** A wire may ask the environment which CLI it runs under, and the maintainer's has no say in that. */
function withoutEnvironment<T>(work: () => T): T {
  const { env } = process;
  process.env = {};
  try {
    return work();
  } finally {
    process.env = env;
  }
}

/** What the runtime makes of each recorded input of a job, and what it prints for each sort of reply. */
export function replayExchange(platform: PlatformId, job: Job): unknown[] {
  const { wire } = ADAPTERS[platform];
  const recorded = readHookInputs(platform).filter((each) => each.job === job);
  return withoutEnvironment(() =>
    recorded.map((each) => {
      const input = wire.read(job, each.input);
      const replies = job === "mask" ? [...REPLIES, maskedReply(input)] : REPLIES;
      const outputs = replies.map((reply) => wire.write(job, reply, input));
      return [describeInput(input), outputs.map((output) => tryParseJson(output) ?? output)];
    }),
  );
}
