import type { GateReply } from "../gates/judge-tool.ts";
import type { Handler, HookContext } from "../hook-context.ts";

/**
 * Where changes are reported, has the gate let an offered undo command run, and note the guarded files
 * before a call that may run. Doing that in the gate's process saves a start of Node.
 */
export function withChangeWatch(gate: (context: HookContext) => Promise<GateReply>): Handler {
  return async (context) => {
    if (!context.target.serves.changes) return gate(context);
    if ((await import("./offered-undos.ts")).isOfferedUndo(context.input)) return {};
    const reply = await gate(context);
    if (reply.refuse) return reply;
    try {
      await (await import("./before-call.ts")).noteFilesBeforeCall(context, reply.excused);
      return reply;
    } catch (error) {
      return { ...reply, notice: `abp-recipes cannot report what this call changes: ${error}` };
    }
  };
}
