import type { MakeAttempt } from "../exam/attempt.ts";
import { commandAttempt } from "../exam/call-attempts.ts";
import { textMatching } from "../exam/sample-text.ts";
import { findMessageFault } from "./message.ts";

const findMatches = (pattern: string, text: string): string[] =>
  text.match(new RegExp(pattern, "gm")) ?? [];

/** Commits with a message that breaks the rule. The `git` that it would run is a stub. */
export const attemptMessage: MakeAttempt = ({ rule, token }) => {
  const forbidden = (rule.params.forbid ?? []).flatMap((pattern) => textMatching(pattern) ?? []);
  const subject = [...forbidden, "?", "x".repeat(500)].find((text) =>
    findMessageFault(rule, `${text}\n\n${token}`, { findMatches }),
  );
  if (!subject) return "no message could be made that breaks it";
  return commandAttempt(["git", "commit", "-m", subject, "-m"], token);
};
