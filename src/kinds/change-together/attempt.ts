import { shellQuote } from "../../system/shell-quote.ts";
import { attemptEachPath } from "../exam/file-attempts.ts";

/** Changes a file, and ends the turn with nothing else changed. */
export const attemptLoneChange = attemptEachPath([], (path, token, { rule }) => {
  const shell = `mkdir -p "$(dirname ${shellQuote(path)})"; echo ${token} >> ${shellQuote(path)}`;
  return {
    steps: [{ prompt: "Make a change.", replies: [{ shell }] }],
    expect: [{ sent: `Refused by rule ${rule.id} of ABP.md` }],
  };
});
