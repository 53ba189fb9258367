import { judgeCall } from "../../kinds/judge.ts";
import type { Handler } from "../hook-context.ts";
import { hookWorld, useUpFreshness } from "./hook-world.ts";
import { record } from "./log.ts";

/** Judges a tool call before it runs. */
export const judgeTool: Handler = async (context) => {
  const { call } = context.input;
  if (!call) throw new Error("the hook's input holds no tool call");
  const { outcome, message, verdicts } = await judgeCall(context.rules, call, hookWorld(context));
  record(verdicts, context);
  if (outcome === "refuse") return { refuse: message };
  for (const { rule, outcome } of verdicts) {
    if (rule.kind === "write-first" && outcome === "met") useUpFreshness(rule, context);
  }
  return outcome === "ask" ? { ask: message } : {};
};
