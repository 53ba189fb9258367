import type { Policy, Rule } from "../model/policy.ts";
import { InputError } from "../system/errors.ts";
import { collectDrafts } from "./drafts.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { parseOutline } from "./outline.ts";
import { parseRule } from "./rule.ts";
import { findUnreadTables } from "./tables/unread.ts";
import { UNREAD_TABLE } from "./unread-table-text.ts";

export const MAX_POLICY_SIZE = 1_000_000;
export const TOO_LARGE =
  'A policy is at most 1 MB. Keep the rules here, and point to the detail with "see:".';

/** Reads the rules of an `ABP.md`. `file` names it in errors. */
export function parsePolicy(text: string, { file, hash }: { file: string; hash: string }): Policy {
  if (text.length > MAX_POLICY_SIZE) throw new InputError(TOO_LARGE, { file });
  if (text.includes("\0")) throw new InputError("This is not text. Save it as UTF-8.", { file });

  const { body, ...matter } = splitFrontMatter(text.replace(/\r+\n|\r/g, "\n"), file);
  const blocks = parseOutline(body);
  const drafts = collectDrafts(blocks, file);
  const unreadTables = findUnreadTables(blocks);
  const rules = drafts.map((draft, index) => parseRule(draft, index + 1, file));
  if (!rules.length) {
    if (unreadTables[0]) throw new InputError(UNREAD_TABLE, { file, line: unreadTables[0] });
    throw new InputError('No rules found. Write each rule as a list item: "- Never force-push."', {
      file,
    });
  }
  refuseSharedIds(rules, file);
  return { ...matter, hash, text, rules, ...(unreadTables.length > 0 && { unreadTables }) };
}

function refuseSharedIds(rules: Rule[], file: string): void {
  const lines = new Map<string, number>();
  for (const { id, line } of rules) {
    if (lines.has(id)) {
      const hint = /^\d+$/.test(id) ? " A rule with no id has its position as one." : "";
      const message = `The rule on line ${lines.get(id)} has the id "${id}" too. Change one.`;
      throw new InputError(message + hint, { file, line });
    }
    lines.set(id, line);
  }
}
