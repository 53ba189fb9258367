import type { Clause } from "./clauses.ts";
import { readCheck } from "./readers/checks.ts";
import {
  readCommandNeedingConsent,
  readForbiddenCommand,
  readNeededOption,
} from "./readers/commands.ts";
import {
  readChoiceOfLibrary,
  readForbiddenContent,
  readRequiredContent,
  readSuppression,
} from "./readers/content.ts";
import { readCommitMessage, readProtectedBranch } from "./readers/git.ts";
import {
  readChangeTogether,
  readProtectedPath,
  readRequiredReading,
  readSecret,
  readUncommittedPath,
} from "./readers/paths.ts";
import type { Reader, Reading } from "./readers/reader.ts";
import { readChoiceOfTool } from "./readers/tools.ts";
import type { Repository } from "./repository.ts";
import { withCodeMasked } from "./sentences.ts";

const READERS: Reader[] = [
  readForbiddenCommand,
  readCommandNeedingConsent,
  readNeededOption,
  readChoiceOfTool,
  readProtectedBranch,
  readCommitMessage,
  readProtectedPath,
  readRequiredReading,
  readSecret,
  readUncommittedPath,
  readChangeTogether,
  readCheck,
  readForbiddenContent,
  readChoiceOfLibrary,
  readSuppression,
  readRequiredContent,
];

const EXCEPTION =
  /\b(unless|except|exceptions?(?! types)|only (if|when)|okay|ok|fine|(?<!not |never )allowed|acceptable|optional(ly)?)\b/i;
const NARROW_CONTEXT = /^(if|when|while|during|for|on|in)\b/i;
/** Longer clauses are explanations, and the readers' patterns would take long on them. */
const MAX_CLAUSE_LENGTH = 400;

/** The kind and keys of the rule that a clause states. A wrong kind is worse than none. */
export function recognise(clause: Clause, repository: Repository): Reading | undefined {
  const { text, before, after, context } = clause;
  const lastBefore = before.split(/[.!?] /).at(-1) ?? "";
  const isNarrowed =
    EXCEPTION.test(withCodeMasked(after)) ||
    NARROW_CONTEXT.test(context) ||
    (NARROW_CONTEXT.test(lastBefore) && !/[.!?]$/.test(lastBefore));
  if (isNarrowed || text.length > MAX_CLAUSE_LENGTH) return undefined;
  const reading = READERS.map((read) => read(clause, repository)).find(Boolean);
  return reading?.kind !== "ask-first" && EXCEPTION.test(withCodeMasked(text))
    ? undefined
    : reading;
}
