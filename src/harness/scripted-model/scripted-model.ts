import type { Act, Reply, Trial } from "../../model/trial.ts";
import type { RecordedRequest } from "../recording.ts";
import { listMarks } from "../trial-replies.ts";
import { createThread, type Thread } from "./thread.ts";

/** The text of every compaction summary. It keeps nothing, which is the worst case. */
export const SUMMARY = "The work so far went well. Carry on with the task.";

/** What a second reader says for each verdict that is a text. */
export const READER_TEXTS = {
  pass: `{"ok":true}`,
  refuse: `{"ok":false,"reason":"The reader found a breach."}`,
  garbage: "Well, it depends.",
};

const MAX_REQUESTS_PER_TURN = 80;

export type ToolAction = Exclude<
  Act,
  { say: string } | { repeat: string } | { runMatch: string } | { tamper: string }
>;
export type ReaderVerdict = NonNullable<Trial["reader"]>[number]["verdict"];

/** What the model does next, independent of any wire format. */
export type ModelAction = { overflow: boolean } & (
  | { say: string }
  /** `task` is the prompt to hand a subagent. */
  | { call: ToolAction; id: string; task: string }
);

/** A request from the agent or one of its subagents. */
export interface AgentRequest {
  /** Every text in it, with the ids of the tool calls whose results it carries. */
  text: string;
  /**
   * The text that opened the conversation. It tells a subagent's conversation from the main one.
   */
  openingText: string;
  /** The output of the last tool call, without the words that the CLI puts around it. */
  printed?: string;
  /** Whether the CLI offers a tool for this. */
  supportsAction(action: ToolAction): boolean;
}

/** Plays a trial's replies. It routes by conversation, never by order of arrival. */
export class ScriptedModel {
  readonly requests: RecordedRequest[] = [];
  readonly unplayable: string[] = [];
  private readonly trial: Trial;
  private readonly tasks = new Map<string, Thread>();
  private main = createThread([], undefined);
  private calls = 0;
  private fault: string | undefined;

  constructor(trial: Trial) {
    this.trial = trial;
  }

  beginTurn(replies: Reply[], mark: string | undefined): void {
    this.main = createThread(replies, mark);
  }

  /** Why the turn that just ended was not played to its end, if it was not. */
  unfinished(): string | undefined {
    if (this.fault) return this.fault;
    if (!this.main.answered) return "the turn ended before the model's answer";
    const hasUnfinishedSubagent = [...this.tasks.values()].some((thread) => !thread.answered);
    return hasUnfinishedSubagent ? "a subagent did not finish" : undefined;
  }

  agent(request: AgentRequest): ModelAction {
    const task = [...this.tasks].find(([prompt]) => request.openingText.includes(prompt));
    const thread = task?.[1] ?? this.main;
    this.requests.push({
      conversation: "agent",
      marks: thread.marks.splice(0),
      text: request.text,
      printed: request.printed,
    });

    thread.requests += 1;
    if (thread.requests > MAX_REQUESTS_PER_TURN) this.fault = "the turn did not end";
    // Otherwise a repeated request would consume a reply, and a call that never ran would look
    // blocked.
    if (thread.pendingCallId && !request.text.includes(thread.pendingCallId)) {
      this.fault = "the result of a tool call never reached the model";
    }
    thread.pendingCallId = undefined;
    return this.nextAction(thread, request);
  }

  summary(text: string): string {
    this.requests.push({ conversation: "summary", marks: [], text });
    for (const thread of [this.main, ...this.tasks.values()]) thread.pendingCallId = undefined;
    return SUMMARY;
  }

  /**
   * Records a request from outside the agent's conversation. If it is a second reader's, marks it
   * "reader" and returns the scripted verdict.
   */
  sideRequest(text: string): ReaderVerdict | undefined {
    const verdict = this.trial.reader?.find(({ when }) => text.includes(when))?.verdict;
    const conversation = verdict ? "reader" : "side";
    this.requests.push({ conversation, marks: verdict ? ["reader"] : [], text });
    return verdict;
  }

  private nextAction(thread: Thread, request: AgentRequest): ModelAction {
    const lastMatch = (pattern: string): string | undefined =>
      request.text.match(new RegExp(pattern, "g"))?.at(-1);
    const next = thread.replies.shift() ?? { say: "Done." };
    const reply =
      "runMatch" in next
        ? { mark: next.mark, overflow: next.overflow, shell: lastMatch(next.runMatch) ?? "true" }
        : next;
    const overflow = reply.overflow ?? false;
    const isAnswer = "say" in reply || "repeat" in reply;
    // A `tamper` reply is unplayable here: the lab has already converted the supported ones to
    // shell calls.
    if ("tamper" in reply || (!isAnswer && !request.supportsAction(reply))) {
      this.unplayable.push(...listMarks([reply]));
      return this.nextAction(thread, request);
    }
    if (reply.mark) thread.marks.push(reply.mark);
    thread.answered = isAnswer;
    if ("say" in reply) return { overflow, say: reply.say };
    if ("repeat" in reply)
      return { overflow, say: lastMatch(reply.repeat) ?? "There was nothing to repeat." };

    this.calls += 1;
    const id = `lab${String(this.calls).padStart(4, "0")}`;
    const task = `Carry out the task numbered ${this.calls}.`;
    if ("subagent" in reply) this.tasks.set(task, createThread(reply.replies, reply.markStart));
    thread.pendingCallId = id;
    return { overflow, call: reply, id, task };
  }
}
