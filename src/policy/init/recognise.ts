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
import { sparingRemedy } from "./remedy.ts";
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
  /\b(unless|except|exceptions?(?! types)|only (if|when)|okay|ok|fine|(?<!not |never )allowed|acceptable|you (can|may) (\w+ )?(it|them)|optional(ly)?)\b/i;
const NARROW_CONTEXT = /^(if|when|while|during|for|on|in)\b/i;
/** A section that is about one folder or one way of working. */
const NARROW_SECTION = /`[^`]*\/|\bmode\b/i;
/** A remark in brackets, or after a dash, that says when or where the rule applies. */
const NARROW_REMARK =
  /(\(|^[-–—:] ?)(if|only|when|while|during|to|on|in|for|without|the \w+ (field|section|key|lines?))\b/i;
/** Longer clauses are explanations, and the readers' patterns would take long on them. */
const MAX_CLAUSE_LENGTH = 400;

/** The kind and keys of the rule that a clause states. A wrong kind is worse than none. */
export function recognise(clause: Clause, repository: Repository): Reading | undefined {
  const { text, before, after, context, sections } = clause;
  const lastBefore = before.split(/[.!?] /).at(-1) ?? "";
  const isNarrowed =
    EXCEPTION.test(withCodeMasked(after)) ||
    [context, ...sections].some((each) => NARROW_CONTEXT.test(each)) ||
    sections.some((each) => NARROW_SECTION.test(each)) ||
    [text, after.replace(/\(.*/, "")].some((each) => NARROW_REMARK.test(withCodeMasked(each))) ||
    (NARROW_CONTEXT.test(lastBefore) && !/[.!?]$/.test(lastBefore));
  if (isNarrowed || text.length > MAX_CLAUSE_LENGTH) return undefined;
  const reading = READERS.map((read) => read(clause, repository)).find(Boolean);
  const hasException = reading?.kind !== "ask-first" && EXCEPTION.test(withCodeMasked(text));
  return reading && !hasException ? sparingRemedy(reading) : undefined;
}
