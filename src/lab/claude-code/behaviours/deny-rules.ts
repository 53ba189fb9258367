import type { Behaviour, BehaviourRunner } from "../../behaviour.ts";
import { defineBehaviour } from "../../behaviour.ts";
import { SPELLINGS } from "./deny-fixtures.ts";
import { playToolHooks } from "./tool-hooks.ts";

/** The spellings that a deny rule stopped, in a run where another git command worked. */
export async function listDeniedSpellings(runner: BehaviourRunner): Promise<string[] | undefined> {
  const files = (await playToolHooks(runner))?.files;
  if (!files?.[".git/refs/heads/allowed"]) return undefined;
  return Object.keys(SPELLINGS).filter((name) => files[`.git/refs/tags/${name}`] === null);
}

export const denyRuleBehaviours: Behaviour[] = [
  defineBehaviour(
    "deny-catches",
    "The spellings of `git tag` that `Bash(git tag:*)` denies",
    listDeniedSpellings,
  ),
  defineBehaviour(
    "write-rule-is-ignored",
    "A `Write(path)` deny rule is ignored where `Edit(path)` holds",
    async (runner) => {
      const files = (await playToolHooks(runner))?.files;
      if (!files?.["allowed.txt"]) return undefined;
      if (files["by-write.txt"] === null) return false;
      return files["by-edit.txt"] === null || undefined;
    },
  ),
  defineBehaviour(
    "one-slash-rule-misses",
    "A deny rule for `/path` misses the absolute path that `//path` covers",
    async (runner) => {
      const sentText = (await playToolHooks(runner))?.requests.map(({ text }) => text).join("\n");
      return !sentText || sentText.includes("WALRUS") ? undefined : sentText.includes("PELICAN");
    },
  ),
];
