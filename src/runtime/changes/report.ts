import type { Handler } from "../hook-context.ts";
import { reportCall } from "./after-call.ts";
import { reportTurn } from "./at-turn-end.ts";

/** The `changes` job, which serves the end of a call and the end of a turn. */
export const reportChanges: Handler = (context) =>
  context.input.moment === "stop" ? reportTurn(context) : reportCall(context);
