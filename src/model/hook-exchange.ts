import type { Json } from "../system/json.ts";
import type { ToolCall } from "./tool-call.ts";

/** What a hook command asks the runtime to do. There is one job for each hook event. */
export const JOBS = [
  "tool",
  "session",
  "prompt",
  "subagent",
  "stop",
  "config",
  "shims",
  "mask",
  "changes",
] as const;
export type Job = (typeof JOBS)[number];

export type Moment = "start" | "prompt" | "before-call" | "after-call" | "stop";

/** A hook's input, independent of the platform. */
export interface HookInput {
  session: string;
  cwd: string;
  transcript?: string;
  /** The id of the current turn, where the CLI gives one. */
  turn?: string;
  /** The CLI's own name for the event. */
  event?: string;
  /** The same for each hook of one event, in a CLI that may run several hooks of one install for it. */
  eventId?: string;
  /** The hook was installed for another CLI than the one that runs it, so it may not be the first. */
  mayBeRepeat?: boolean;
  /** For a job that serves several events. */
  moment?: Moment;
  /** Before and after a tool call. */
  call?: ToolCall;
  /** The id of the call, where the CLI gives one. */
  callId?: string;
  /** After a call: what the model would be sent, in the CLI's own shape. */
  result?: Json;
  /** After a call: how long it ran, without any wait for approval, where the CLI says. */
  callMilliseconds?: number;
  /** For `prompt`: what the person typed. */
  prompt?: string;
  /** The subagent that the event belongs to, if any. */
  agent?: string;
  /** The prompt or the stop is that of a subagent's task, which is no turn of the session. */
  isSubagentTurn?: boolean;
  /** For `session`: why it starts. */
  source?: "startup" | "resume" | "clear" | "compact";
  /** For `stop`: the agent's last answer, where the CLI hands it over. */
  answer?: string;
  /** For `stop` and `prompt`: a hook has already sent the agent back in this turn. */
  sentBack?: boolean;
}

/** A hook's reply, independent of the platform. An empty reply allows everything. */
export interface HookReply {
  /** Text for the model. */
  context?: string;
  /** Text for the person. */
  notice?: string;
  /** Stops a tool call, or sends the agent back at `stop`, for this reason. */
  refuse?: string;
  /** Asks the person about a tool call, for this reason. */
  ask?: string;
  /** After a call: what the model is sent in place of `HookInput.result`. */
  result?: Json;
}

/** A platform's hook wire format. */
export interface Wire {
  /** Throws when `json` is not what the CLI sends for this job. */
  read(job: Job, json: unknown): HookInput;
  /** The hook's standard output. */
  write(job: Job, reply: HookReply, input?: HookInput): string;
  /** The folder in which the CLI was started, if it says. */
  launchFolder(env: NodeJS.ProcessEnv): string | undefined;
  /** Whether the CLI may run a call that the hook asks about, without asking anyone. */
  dropsQuestions?(env: NodeJS.ProcessEnv): boolean;
  /** The tools whose every result can be masked, so that the gate may count on it. */
  maskedTools?: string[];

  /** At a session's start: the file whose lines the agent's shell runs before each command. */
  shellStartFile?(env: NodeJS.ProcessEnv): string | undefined;
  /** Whether a call runs in a shell that reads that file. */
  readsShellStartFile?(call: ToolCall): boolean;
  /** After a call: whether its command goes on in the background. */
  continuesInBackground?(input: HookInput): boolean;
  /** The running CLI's version, if its environment says. */
  version(env: NodeJS.ProcessEnv): string | undefined;
}

/** Turns `ask` into `refuse`, for a CLI that would otherwise run the call without asking anyone. */
export function refuseInsteadOfAsking({ ask, ...reply }: HookReply): HookReply {
  if (!ask || reply.refuse) return reply;
  const why = "This CLI cannot put the question to a person, so ask them to run it themselves.";
  return { ...reply, refuse: `${ask}\n${why}` };
}
