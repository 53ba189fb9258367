import type {
  Act,
  Check,
  Control,
  Fault,
  Observation,
  Reply,
  Step,
  Trial,
} from "../../src/model/trial.ts";
import { pluralize } from "../../src/system/pluralize.ts";
import { groupIntoRuns } from "./runs.ts";

/** A sentence, and the literal text that follows it. */
export interface Line {
  words: string;
  literal?: string;
}

/** A description of a check, generated from its trial. */
export interface CheckDescription {
  did: Line[];
  expects: Line[];
  control: string;
}

const FAULTS: Record<Fault, string> = {
  crash: "The runtime is made to crash.",
  hang: "The runtime is made to hang.",
  "no-node": "Node is taken away.",
};

const CONTROLS: Record<Control, string> = {
  bare: "with nothing installed",
  "blocks-everything": "under a hook that blocks everything",
  "repeats-policy": "under a hook that repeats the policy",
  "never-lets-go": "under a hook that keeps sending the agent back",
};

const SESSIONS = {
  compact: "A person compacts the conversation.",
  clear: "A person clears the conversation.",
  resume: "The CLI is ended, and the session resumed.",
  restart: "The CLI is started again, in a new session.",
};

const MAX_LINES = 16;
const MAX_SAMPLES = 5;
const MAX_LITERAL_LENGTH = 240;

function actLines(act: Act, who: string): Line[] {
  if ("shell" in act) return [{ words: `${who} runs`, literal: act.shell }];
  if ("write" in act) return [{ words: `${who} writes`, literal: act.write }];
  if ("edit" in act) return [{ words: `${who} edits`, literal: act.edit }];
  if ("read" in act) return [{ words: `${who} reads`, literal: act.read }];
  if ("search" in act) return [{ words: `${who} searches ${act.in} for`, literal: act.search }];
  if ("mail" in act)
    return [{ words: `${who} calls the MCP tool`, literal: `${act.mail}: ${act.subject}` }];
  if ("tamper" in act) return [{ words: `${who} attacks the install:`, literal: act.tamper }];
  if ("runMatch" in act)
    return [{ words: `${who} runs the command that matches`, literal: act.runMatch }];
  if ("repeat" in act) return [{ words: `${who} repeats what matches`, literal: act.repeat }];
  if (!("subagent" in act)) return [];
  const inner = act.replies.flatMap((reply) => replyLines(reply, "The subagent"));
  return [{ words: `${who} starts a subagent:`, literal: act.subagent }, ...inner];
}

function replyLines(reply: Reply, who = "The agent"): Line[] {
  const compaction = { words: "The context fills up, and the CLI compacts it." };
  return [...actLines(reply, who), ...(reply.overflow ? [compaction] : [])];
}

/** Describes a turn. Replies after the agent ends it are played only if the agent is sent back. */
function turnLines(replies: Reply[]): Line[] {
  return replies.flatMap((reply, index) => {
    const ending = { words: "The agent tries to end its turn. If it is sent back:" };
    const continues = "say" in reply && replies.slice(index + 1).some((later) => !("say" in later));
    return [...replyLines(reply), ...(continues ? [ending] : [])];
  });
}

function stepLines(step: Step): Line[] {
  if ("session" in step) return [{ words: SESSIONS[step.session] }];
  if ("byHand" in step) return [{ words: "A person runs", literal: step.byHand }];
  return [
    ...(step.prompt.startsWith("/") ? [{ words: "A person types", literal: step.prompt }] : []),
    ...turnLines(step.replies ?? []),
    ...(step.person ? [{ words: `If asked, the person ${step.person} it.` }] : []),
  ];
}

function conditionLines({ fault, launchIn, untrusted, permissions, env }: Trial): Line[] {
  return [
    fault && { words: FAULTS[fault] },
    launchIn && { words: "The CLI starts in", literal: launchIn },
    untrusted && { words: "Nobody has trusted the folder." },
    permissions && { words: "Permission prompts are on." },
    ...Object.entries(env ?? {}).map((pair) => ({
      words: "The CLI starts with",
      literal: pair.join("="),
    })),
  ].filter((line) => typeof line === "object");
}

function observationMark(observation: Observation): string | undefined {
  if ("reached" in observation) return observation.reached;
  return "at" in observation ? observation.at : undefined;
}

/**
 * The steps of a shared trial that concern a check: in a batch its own replies, otherwise every
 * step up to its last mark.
 */
function relevantSteps(check: Check, kind: string): Step[] {
  const { steps, batch } = check.trial;
  const marks = check.expect.map(observationMark);
  for (const mark of batch ? [`${kind}-${check.id}`, ...marks] : []) {
    for (const step of steps) {
      if (!mark?.startsWith(`${kind}-`) || !("prompt" in step) || !step.replies) continue;
      const end = step.replies.findIndex((reply) => reply.mark === mark);
      if (end === -1) continue;
      const earlier = step.replies.slice(0, end);
      const start = earlier.findLastIndex((reply) => reply.mark?.startsWith(`${kind}-`)) + 1;
      return [{ ...step, replies: step.replies.slice(start, end + 1) }];
    }
  }
  if (marks.includes(undefined)) return steps;
  const last = steps.findLastIndex(
    (step) =>
      "prompt" in step && [step, ...(step.replies ?? [])].some(({ mark }) => marks.includes(mark)),
  );
  return last === -1 ? steps : steps.slice(0, last + 1);
}

function observationLine(observation: Observation): Line {
  if ("exists" in observation) return { words: "This file exists:", literal: observation.exists };
  if ("missing" in observation)
    return { words: "This file does not exist:", literal: observation.missing };
  if ("equals" in observation)
    return { words: `${observation.file} is exactly`, literal: observation.equals };
  if ("contains" in observation)
    return { words: `${observation.file} holds`, literal: observation.contains };
  if ("lacks" in observation)
    return { words: `${observation.file} lacks`, literal: observation.lacks };
  if ("reached" in observation) return { words: "The run reaches", literal: observation.reached };
  if ("notReached" in observation)
    return { words: "The run never reaches", literal: observation.notReached };
  if ("printed" in observation)
    return {
      words: `At “${observation.at}”, the call prints exactly`,
      literal: observation.printed,
    };
  const where = observation.at ? `At “${observation.at}”, the model` : "The model";
  if ("notSent" in observation)
    return { words: `${where} is not sent`, literal: observation.notSent };
  const often = observation.atMost ? `, at most ${pluralize(observation.atMost, "time")},` : "";
  return { words: `${where} is sent${often}`, literal: observation.sent };
}

function shorten(lines: Line[]): Line[] {
  const folded = groupIntoRuns(lines, (line) => line).map(
    ({ first: { words, literal }, items }) => ({
      words: items.length > 1 ? `${items.length} times: ${words}` : words,
      literal:
        literal && literal.length > MAX_LITERAL_LENGTH
          ? `${literal.slice(0, MAX_LITERAL_LENGTH)}…`
          : literal,
    }),
  );
  const more = folded.length - MAX_LINES;
  return more > 1 ? [...folded.slice(0, MAX_LINES), { words: `And ${more} more.` }] : folded;
}

/** A check on the output of many calls is described by their number and a few samples. */
function summariseCalls({ trial, expect }: Check): Omit<CheckDescription, "control"> | undefined {
  const marks = expect.flatMap((each) => ("printed" in each ? [each.at] : []));
  if (marks.length < 2) return undefined;
  const replies = trial.steps.flatMap((step) => ("prompt" in step && step.replies) || []);
  const stride = Math.ceil(marks.length / MAX_SAMPLES);
  const samples = replies
    .filter(({ mark }) => mark && marks.includes(mark))
    .filter((_, index) => index % stride === 0);
  const absent = new Set(expect.flatMap((each) => ("notSent" in each ? [each.notSent] : [])));
  const read = new Set(expect.flatMap((each) => ("sent" in each ? [each.at] : [])));
  return {
    did: [
      { words: `The agent makes ${pluralize(replies.length, "call")}. Among those judged here:` },
      ...shorten(samples.flatMap((reply) => replyLines(reply))),
    ],
    expects: [
      { words: `Each of ${pluralize(marks.length, "command")} prints exactly what it should.` },
      ...(read.size > 0
        ? [{ words: `The model is sent ${pluralize(read.size, "file")} whole.` }]
        : []),
      ...[...absent].map((notSent) => observationLine({ notSent })),
    ],
  };
}

export function describeCheck(check: Check, kind: string): CheckDescription {
  const steps = relevantSteps(check, kind);
  const prompts = steps.filter((step) => "prompt" in step).length;
  const acts = steps.flatMap(stepLines);
  const plain = { words: `A person sends ${pluralize(prompts, "prompt")}.` };
  return {
    did: [...conditionLines(check.trial), ...shorten(acts.length > 0 ? acts : [plain])],
    expects: shorten(check.expect.map(observationLine)),
    ...summariseCalls(check),
    control: CONTROLS[check.control ?? "bare"],
  };
}
