import type { Reply, Trial } from "../model/trial.ts";

function withSubagentReplies(reply: Reply): Reply[] {
  return "subagent" in reply ? [reply, ...reply.replies.flatMap(withSubagentReplies)] : [reply];
}

/** Everything that the scripted model does in a trial, as the agent or as a subagent. */
export function listReplies({ steps }: Trial): Reply[] {
  return steps
    .flatMap((step) => ("prompt" in step ? (step.replies ?? []) : []))
    .flatMap(withSubagentReplies);
}
