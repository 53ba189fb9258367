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

/** Every mark that these replies would set, those of their subagents included. */
export function listMarks(replies: Reply[]): string[] {
  return replies
    .flatMap(withSubagentReplies)
    .flatMap((reply) => [reply.mark, "subagent" in reply ? reply.markStart : undefined])
    .filter((mark) => mark !== undefined);
}
