import type { Clause } from "./clauses.ts";
import { type PlainForm, toPlainForm } from "./plain-form.ts";
import { readCheck } from "./readers/checks.ts";
import { readDraftsOnly, readForbiddenCommand, readNeededOption } from "./readers/commands.ts";
import {
  readChoiceOfLibrary,
  readForbiddenContent,
  readForbiddenImport,
  readRequiredContent,
  readSuppression,
} from "./readers/content.ts";
import { readCommitMessage, readProtectedBranch } from "./readers/git.ts";
import {
  readChangeTogether,
  readProtectedPath,
  readSecret,
  readUncommittedPath,
} from "./readers/paths.ts";
import type { Reader, Reading } from "./readers/reader.ts";
import { readRequiredReading } from "./readers/reading.ts";
import { readChoiceOfTool, readPackageManager } from "./readers/tools.ts";
import { sparingRemedy } from "./remedy.ts";
import type { Repository } from "./repository.ts";
import { withCodeMasked } from "./sentences.ts";

const READERS: Reader[] = [
  readForbiddenCommand,
  readDraftsOnly,
  readNeededOption,
  readChoiceOfTool,
  readPackageManager,
  readProtectedBranch,
  readCommitMessage,
  readProtectedPath,
  readRequiredReading,
  readSecret,
  readUncommittedPath,
  readChangeTogether,
  readCheck,
  readForbiddenContent,
  readForbiddenImport,
  readChoiceOfLibrary,
  readSuppression,
  readRequiredContent,
];

const EXCEPTION =
  /\b(unless|except|exceptions?(?! types)|only (if|when)|okay|ok|fine|(?<!not |never )allowed|acceptable|you (can|may) (\w+ )?(it|them)|optional(ly)?)\b/i;
/** Words that take back what the clause seems to ask. */
const WAIVER = /(\bnot|n't|\bno longer) (required|needed|necessary|mandatory|used here)\b/i;
const NARROW_CONTEXT = /^(if|when|while|during|for|on|in(?! (particular|general|short)))\b/i;
/** A section that is about one folder or one way of working. */
const NARROW_SECTION = /`[^`]*\/|\bmode\b/i;
/** A remark in brackets, or after a dash, that says when or where the rule applies. */
const NARROW_REMARK =
  /(\(|^[-–—:] ?)(if|only|when|while|during|to|on|in|for|without|the \w+ (field|section|key|lines?))\b|\(([^\s)]+ ){0,4}(only|if|when|outside|inside)\b/i;
const GENERAL_CONTEXT = /^$|\b(style|conventions|rules|guidelines|standards|practices)\b/i;
/** Longer clauses are explanations, and the readers' patterns would take long on them. */
const MAX_CLAUSE_LENGTH = 400;

function readAsWritten(clause: Clause, repository: Repository): Reading | undefined {
  if (EXCEPTION.test(withCodeMasked(clause.text))) return undefined;
  const reading = READERS.map((read) => read(clause, repository)).find(Boolean);
  return reading && sparingRemedy(reading);
}

/** A rule that is not firm puts each breach to a person. */
function withForce(reading: Reading, force: PlainForm["force"]): Reading | undefined {
  const { kind, params } = reading;
  if (force === "firm") return reading;
  // A question at each use of a program is too much for a mere preference.
  if (force === "preference" && params.command?.some((each) => !each.includes(" ")))
    return undefined;
  if (kind.startsWith("check-") || kind === "change-together") return undefined;
  const isPlainPath = kind === "protect-path" && Object.keys(params).length === 1;
  return kind === "forbid-command" || isPlainPath
    ? { kind: "ask-first", params }
    : { ...reading, mode: "ask" };
}

/** Whether the words around a clause narrow it, take it back, or give it another sense. */
function isQualified({ text, before, after, context, sections }: Clause): boolean {
  const lastBefore = before.split(/[.!?] /).at(-1) ?? "";
  const isNarrowed =
    EXCEPTION.test(withCodeMasked(after)) ||
    [context, ...sections].some((each) => NARROW_CONTEXT.test(each)) ||
    sections.some((each) => NARROW_SECTION.test(each)) ||
    [text, after.replace(/\(.*/, "")].some((each) => NARROW_REMARK.test(withCodeMasked(each))) ||
    (NARROW_CONTEXT.test(lastBefore) && !/[.!?]$/.test(lastBefore));
  // In "Put it in `a`, never `b`", the verb is that of the clause in front.
  const lacksVerb = /^never (the |an? )?`/i.test(text) && !/\buses?\b/i.test(lastBefore);
  const isWaived =
    WAIVER.test(`${text} ${after.split(/[.!?] /)[0]}`) && !/^(never|do not|don't)\b/i.test(text);
  return isNarrowed || lacksVerb || isWaived;
}

/** The kind and keys of the rule that a clause states. A wrong kind is worse than none. */
export function recognise(clause: Clause, repository: Repository): Reading | undefined {
  const { text, context } = clause;
  if (text.length > MAX_CLAUSE_LENGTH || isQualified(clause)) return undefined;
  const asWritten = readAsWritten(clause, repository);
  if (asWritten) return asWritten;
  // "Use this instead of that" is mostly advice on the subject of its section.
  if (/^(use|prefer)\b(?!.*\bnever\b)/i.test(text) && !GENERAL_CONTEXT.test(context))
    return undefined;
  const plain = toPlainForm(text);
  const reading =
    plain.text === text ? undefined : readAsWritten({ ...clause, text: plain.text }, repository);
  return reading && withForce(reading, plain.force);
}
