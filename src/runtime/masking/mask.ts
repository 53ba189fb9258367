import { ADAPTERS } from "../../platforms/adapters.ts";
import { writeSessionState } from "../gates/session-state.ts";
import type { Handler, HookContext } from "../hook-context.ts";
import { maskResult } from "./mask-result.ts";
import { judgeMentions } from "./mentions.ts";
import { refreshIndex } from "./secret-files.ts";
import { setUpFilter } from "./shell-setup.ts";
import { MASKING_STATE } from "./state.ts";

/** Readies the session, and records that the gate may count on masking. */
function activate(context: HookContext): void {
  const { shellStartFile } = ADAPTERS[context.platform].wire;
  const setupFile = shellStartFile?.(process.env);
  // The filter hands Node more than the three standard descriptors, which Git Bash cannot.
  if (shellStartFile && (!setupFile || process.platform === "win32")) return;
  writeSessionState(context, MASKING_STATE, {
    needs: setupFile ? setUpFilter(context, setupFile) : [],
  });
}

/** The `mask` job, which serves a session's start, each prompt and each tool's result. */
export const mask: Handler = async (context) => {
  const { moment } = context.input;
  if (moment === "after-call") return maskResult(context);
  if (moment === "start") activate(context);
  const reply = moment === "prompt" ? await judgeMentions(context) : {};
  if (!reply.refuse) await refreshIndex(context);
  return reply;
};
