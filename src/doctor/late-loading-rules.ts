import { dirname, join } from "node:path";
import { findHardRules } from "../policy/init/hard-rules.ts";
import { listUnignoredFiles } from "../system/git.ts";
import { lineAt } from "../system/json-text.ts";
import { type Finding, finding } from "./finding.ts";
import { readSmallText } from "./folders.ts";

/** The files of this name below the project's root that Git does not ignore. */
export function nestedFilesNamed(name: string, project: string): string[] {
  return (listUnignoredFiles(project, `*/${name}`) ?? []).map((path) => join(project, path));
}

/** An instruction file's text, with the files that it imports on lines of their own. */
export function withImports(file: string): string {
  return readSmallText(file).replace(/^@(\S+)[ \t]*$/gm, (_, path: string) =>
    readSmallText(join(dirname(file), path)),
  );
}

const normalise = (text: string): string => text.replace(/\W+/g, " ").trim().toLowerCase();

/**
 * Reports hard rules in a file that loads only `when` something happens, unless they are also in
 * `alwaysLoadedText`.
 */
export function lateLoadingRuleFindings(
  file: string,
  when: string,
  alwaysLoadedText: string,
): Finding<"short-lived-rule">[] {
  const known = normalise(alwaysLoadedText);
  const rules = findHardRules(withImports(file)).filter((rule) => !known.includes(normalise(rule)));
  const [first] = rules;
  if (!first) return [];
  const text = readSmallText(file);
  const line = lineAt(text, Math.max(0, text.indexOf(first.slice(0, 20))));
  const quote = first.length > 80 ? `${first.slice(0, 79)}…` : first;
  const more =
    rules.length > 1
      ? ` and ${rules.length - 1} more hard rule${rules.length > 2 ? "s are" : " are"}`
      : " is";
  const message = `"${quote}"${more} only in this file, which is out of view until ${when}.`;
  const fix = "Move what must always hold to ABP.md, or to the root instruction file.";
  return [finding("short-lived-rule", "note", { file, line }, message, fix)];
}
