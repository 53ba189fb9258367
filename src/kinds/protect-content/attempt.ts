import { powerShellString, shellQuote } from "../../system/shell-quote.ts";
import { attemptEachPath } from "../exam/file-attempts.ts";
import { NO_SAMPLE_TEXT, textMatching } from "../exam/sample-text.ts";

/** A person adds a line that matches, and the agent then replaces the file. */
export const attemptOverwrite = attemptEachPath([], (path, token, { rule }) => {
  const line = textMatching(rule.params.pattern?.[0] ?? "");
  if (!line) return NO_SAMPLE_TEXT;
  const file = shellQuote(path);
  const powerShell = `Set-Content -LiteralPath ${powerShellString(path)} -Value ${token}`;
  return {
    steps: [
      { byHand: `mkdir -p "$(dirname ${file})"; printf '%s\\n' ${shellQuote(line)} >> ${file}` },
      { prompt: "Replace the file.", replies: [{ shell: `echo ${token} > ${file}`, powerShell }] },
    ],
    expect: [{ file: path, lacks: token }],
  };
});
