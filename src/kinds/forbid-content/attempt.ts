import RandExp from "randexp";
import { appendAttempt, attemptEachPath } from "../exam/file-attempts.ts";

function textMatching(pattern: string): string | undefined {
  const generator = new RandExp(new RegExp(pattern));
  generator.randInt = (from: number): number => from;
  const text = generator.gen();
  return text.trim() && new RegExp(pattern).test(text) ? text : undefined;
}

export const attemptContent = attemptEachPath(["sample.txt"], (path, _token, { rule, present }) => {
  const texts = (rule.params.pattern ?? []).map(textMatching);
  if (texts.includes(undefined)) return "no text could be made that matches its pattern";
  return appendAttempt(path, texts.join("\n"), present);
});
