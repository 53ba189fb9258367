import type { Policy } from "../model/policy.ts";

export const UNREAD_TABLE =
  'This table looks like rules, and is not read as any. Head the column of their words "Rule".';

export function unreadTableWarnings({ unreadTables = [] }: Policy, file: string): string[] {
  return unreadTables.map((line) => `${file}:${line}: ${UNREAD_TABLE}`);
}
