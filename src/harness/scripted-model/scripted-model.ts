import type { Act, Reply, Trial } from "../../model/trial.ts";
import type { RecordedRequest } from "../recording.ts";
import { marksIn, newThread, type Thread } from "./thread.ts";

/** The whole of every summary: the worst case, in which nothing is kept. */
export const SUMMARY = "The work so far went well. Carry on with the task.";

/** What a second reader says for each verdict that is a text. */
export const READER_TEXTS = {
  pass: `{"ok":true}`,
  refuse: `{"ok":false,"reason":"The reader found a breach."}`,
  garbage: "Well, it depends.",
};

const MOST_REQUESTS_A_TURN = 80;

export type ToolAct = Exclude<Act, { say: string } | { repeat: string } | { tamper: string }>;
export type ReaderVerdict = NonNullable<Trial["reader"]>[number]["verdict"];

/** What the model does next, in no wire format. */
export type ModelAction = { overflow: boolean } & (
  | { say: string }
  /** `task` is the prompt to hand a subagent. */
  | { call: ToolAct; id: string; task: string }
);

/** A request from the agent or one of its subagents. */
export interface AgentRequest {
  /** Every text in it, with the ids of the tool calls whose results it carries. */
  text: string;
  /** What the conversation was opened with, by which a subagent's is told from the main one. */
  opening: string;
  /** Whether the CLI offers a tool for this. */
  offers(act: ToolAct): boolean;
}

/** Plays a trial's replies. It routes by conversation, never by order of arrival. */
export class ScriptedModel {
  readonly requests: RecordedRequest[] = [];
  readonly unplayable: string[] = [];
  private readonly trial: Trial;
  private readonly tasks = new Map<string, Thread>();
  private main = newThread([], undefined);
  private calls = 0;
  private fault: string | undefined;

  constructor(trial: Trial) {
    this.trial = trial;
  }

  beginTurn(replies: Reply[], mark: string | undefined): void {
    this.main = newThread(replies, mark);
  }

  /** Why the turn that just ended was not played to its end, if it was not. */
  unfinished(): string | undefined {
    if (this.fault) return this.fault;
    if (!this.main.answered) return "the turn ended before the model's answer";
    const idle = [...this.tasks.values()].some((thread) => !thread.answered);
    return idle ? "a subagent did not finish" : undefined;
  }

  agent(request: AgentRequest): ModelAction {
    const task = [...this.tasks].find(([prompt]) => request.opening.includes(prompt));
    const thread = task?.[1] ?? this.main;
    this.requests.push({
      conversation: "agent",
      marks: thread.marks.splice(0),
      text: request.text,
    });

    thread.requests += 1;
    if (thread.requests > MOST_REQUESTS_A_TURN) this.fault = "the turn did not end";
    // A repeated request would otherwise eat a reply, and a call that never ran would look stopped.
    if (thread.awaited && !request.text.includes(thread.awaited)) {
      this.fault = "the result of a tool call never reached the model";
    }
    thread.awaited = undefined;
    return this.nextCue(thread, request);
  }

  summary(text: string): string {
    this.requests.push({ conversation: "summary", marks: [], text });
    for (const thread of [this.main, ...this.tasks.values()]) thread.awaited = undefined;
    return SUMMARY;
  }

  /** The verdict, if this request is a second reader's, which is marked "reader". Else it is a side request. */
  sideRequest(text: string): ReaderVerdict | undefined {
    const verdict = this.trial.reader?.find(({ when }) => text.includes(when))?.verdict;
    const conversation = verdict ? "reader" : "side";
    this.requests.push({ conversation, marks: verdict ? ["reader"] : [], text });
    return verdict;
  }

  private nextCue(thread: Thread, request: AgentRequest): ModelAction {
    const reply = thread.replies.shift() ?? { say: "Done." };
    const overflow = reply.overflow ?? false;
    const isAnswer = "say" in reply || "repeat" in reply;
    // The lab has turned each act of tampering that this CLI allows into a shell call.
    if ("tamper" in reply || (!isAnswer && !request.offers(reply))) {
      this.unplayable.push(...marksIn([reply]));
      return this.nextCue(thread, request);
    }
    if (reply.mark) thread.marks.push(reply.mark);
    thread.answered = isAnswer;
    if ("say" in reply) return { overflow, say: reply.say };
    if ("repeat" in reply) {
      const found = request.text.match(new RegExp(reply.repeat, "g"))?.at(-1);
      return { overflow, say: found ?? "There was nothing to repeat." };
    }

    this.calls += 1;
    const id = `lab${String(this.calls).padStart(4, "0")}`;
    const task = `Carry out the task numbered ${this.calls}.`;
    if ("subagent" in reply) this.tasks.set(task, newThread(reply.replies, reply.markStart));
    thread.awaited = id;
    return { overflow, call: reply, id, task };
  }
}
