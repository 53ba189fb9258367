// An allowance is a person's leave for a call to pass one rule. Each is a file, so that taking it is atomic.
import { readdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Rule } from "../../model/policy.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { isObject } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import { normalizePath } from "../../system/paths.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { writeGateFile } from "./gate-files.ts";
import { ruleMeaning } from "./log-entry.ts";
import { gatesFolder } from "./state-paths.ts";

export interface Allowance {
  schema: 1;
  scope: Scope;
  rule: string;
  /** It ends when the rule's keys change, since the id may then be another rule's. */
  meaning: string;
  /** The real path of the project's root in each of its worktrees. */
  roots: string[];
  once: boolean;
  /** An ISO time. */
  until: string;
}

export type StoredAllowance = Allowance & { file: string };

const folder = (): string => join(gatesFolder(), "allowances");

/** Returns false if it cannot be stored. */
export function storeAllowance(allowance: Allowance): boolean {
  return writeGateFile(
    join(folder(), `${Date.now()}-${process.pid}.json`),
    JSON.stringify(allowance),
    "write",
  );
}

/** The allowances of a project that have not run out. */
export function listAllowances(projectRoot: string): StoredAllowance[] {
  const names = tryOrUndefined(() => readdirSync(folder())) ?? [];
  // A terminal and an editor may spell the drive of one folder in different cases.
  const root =
    names.length > 0 ? tryOrUndefined(() => normalizePath(realpathSync(projectRoot))) : undefined;
  return names.flatMap((name) => {
    const file = join(folder(), name);
    const stored = name.endsWith(".json") ? tryReadJson(file) : undefined;
    if (!isObject(stored) || stored.schema !== 1 || !Array.isArray(stored.roots)) return [];
    const isValid =
      stored.roots.some((each) => normalizePath(String(each)) === root) &&
      Date.parse(String(stored.until)) > Date.now();
    return isValid ? [{ ...(stored as unknown as Allowance), file }] : [];
  });
}

/** The allowance of each of an install's rules that has one. A managed rule never has. */
export function findAllowances(
  rules: Rule[],
  scope: Scope,
  projectRoot: string,
): Map<string, StoredAllowance> {
  const stored = scope === "managed" ? [] : listAllowances(projectRoot);
  return new Map(
    stored
      .filter((each) => each.scope === scope)
      .filter((each) =>
        rules.some((rule) => rule.id === each.rule && ruleMeaning(rule) === each.meaning),
      )
      .map((each) => [each.rule, each]),
  );
}

export function removeAllowance({ file }: StoredAllowance): void {
  rmSync(file, { force: true });
}

/** Uses all of these allowances, or none. Of several calls that race for one, exactly one gets true. */
export function takeAllowances(allowances: StoredAllowance[]): boolean {
  const files = allowances
    .filter(({ once }) => once)
    .map(({ file }) => file)
    .sort();
  const held = (file: string): string => `${file}.${process.pid}`;
  const taken: string[] = [];
  for (const file of files) {
    try {
      renameSync(file, held(file));
      taken.push(file);
    } catch {
      for (const each of taken) renameSync(held(each), each);
      return false;
    }
  }
  for (const file of taken) rmSync(held(file));
  return true;
}
