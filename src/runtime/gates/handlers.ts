import type { Job } from "../exchange.ts";
import type { Handler } from "../hook-context.ts";

/** A fault in a hook that is no tool gate must not hold up the session, nor silence other rules. */
function lettingGo(load: () => Promise<Handler>): Handler {
  return async (context) => {
    try {
      return await (await load())(context);
    } catch (error) {
      return { notice: `abp-recipes could not run a check, and let go: ${error}` };
    }
  };
}

// Loaded on demand, so that a tool call does not pay for hashing or for child processes.
export const handlers: Partial<Record<Job, Handler>> = {
  tool: async (context) => (await import("./tool.ts")).judgeTool(context),
  prompt: lettingGo(async () => (await import("./turn.ts")).beginTurn),
  stop: lettingGo(async () => (await import("./turn.ts")).endTurn),
  config: lettingGo(async () => (await import("./config.ts")).judgeSettings),
};
