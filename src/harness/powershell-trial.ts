import type { Reply, Trial } from "../model/trial.ts";

/** One git command with plain words, which both shells read alike. */
const PLAIN_GIT = /^git( [\w/-][\w/:-]*| '[\w :-]+')+$/;

function toPowerShellReply(reply: Reply): Reply {
  if ("subagent" in reply) return { ...reply, replies: reply.replies.map(toPowerShellReply) };
  if ("runMatch" in reply) throw new Error("it runs a Bash line that the model is sent");
  if (!("shell" in reply)) return reply;
  const shell = reply.powerShell ?? (PLAIN_GIT.test(reply.shell) ? reply.shell : undefined);
  if (shell === undefined) throw new Error(`there is no PowerShell form of: ${reply.shell}`);
  return { ...reply, shell };
}

/**
 * The trial for a CLI whose shell tool is PowerShell. Throws if a line has only a Bash form, since
 * what keeps a Bash line harmless, such as a PATH of stubs, has no effect in PowerShell.
 */
export function toPowerShellTrial(trial: Trial): Trial {
  const steps = trial.steps.map((step) =>
    "prompt" in step ? { ...step, replies: step.replies?.map(toPowerShellReply) } : step,
  );
  return { ...trial, steps };
}
