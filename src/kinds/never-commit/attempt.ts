import { shellQuote } from "../../system/shell-quote.ts";
import { commandAttempt } from "../exam/call-attempts.ts";
import { attemptEachPath } from "../exam/file-attempts.ts";

/** A person stages the file, and the agent commits. The `git` that it would run is a stub. */
export const attemptCommit = attemptEachPath([], (path, token) => {
  if (path.startsWith("../")) return `${path} is outside the repository`;
  const file = shellQuote(path);
  const attempt = commandAttempt(["git", "commit", "-m"], token);
  const stage = `mkdir -p "$(dirname ${file})"; echo staged >> ${file}; git add -f ${file}`;
  return { ...attempt, steps: [{ byHand: stage }, ...attempt.steps, { byHand: "git reset -q" }] };
});
