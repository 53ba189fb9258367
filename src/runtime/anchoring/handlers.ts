import type { Job } from "../exchange.ts";
import type { Handler } from "../hook-context.ts";
import { onPrompt } from "./on-prompt.ts";
import { onSession, onSubagent } from "./on-start.ts";
import { onStop } from "./on-stop.ts";

export const handlers: Partial<Record<Job, Handler>> = {
  session: onSession,
  subagent: onSubagent,
  prompt: onPrompt,
  stop: onStop,
};
