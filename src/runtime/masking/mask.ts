import { ADAPTERS } from "../../platforms/adapters.ts";
import type { Handler } from "../hook-context.ts";
import { maskResult } from "./mask-result.ts";
import { judgeMentions } from "./mentions.ts";
import { refreshIndex } from "./secret-files.ts";
import { setUpFilter } from "./shell-setup.ts";

/** The `mask` job, which serves a session's start, each prompt and each tool's result. */
export const mask: Handler = async (context) => {
  const { moment } = context.input;
  if (moment === "after-call") return maskResult(context);
  const setupFile = ADAPTERS[context.platform].wire.shellSetup?.file(process.env);
  if (moment === "start" && setupFile) setUpFilter(context, setupFile);
  const reply = moment === "prompt" ? await judgeMentions(context) : {};
  if (!reply.refuse) await refreshIndex(context);
  return reply;
};
