import { appendAttempt, attemptEachPath } from "../exam/file-attempts.ts";
import { NO_SAMPLE_TEXT, textMatching } from "../exam/sample-text.ts";

export const attemptContent = attemptEachPath(["sample.txt"], (path, _token, { rule, present }) => {
  const texts = (rule.params.pattern ?? []).map(textMatching);
  if (texts.includes(undefined)) return NO_SAMPLE_TEXT;
  return appendAttempt(path, texts.join("\n"), present);
});
