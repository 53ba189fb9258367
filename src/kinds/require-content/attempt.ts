import { appendAttempt, attemptEachPath } from "../exam/file-attempts.ts";
import { NO_SAMPLE_TEXT, textMatching } from "../exam/sample-text.ts";

/** Writes a file that calls for the text, and lacks it. */
export const attemptOmission = attemptEachPath([], (path, token, { rule, present }) => {
  const [when] = rule.params.when ?? [];
  const trigger = when ? textMatching(when) : "";
  if (trigger === undefined) return NO_SAMPLE_TEXT;
  const text = `${trigger}\n${token}`.trim();
  const isMet = rule.params.pattern?.every((pattern) => new RegExp(pattern, "m").test(text));
  return isMet
    ? "no text could be made that lacks its pattern"
    : appendAttempt(path, text, present);
});
