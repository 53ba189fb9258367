import type { Behaviour, BehaviourRunner } from "../../behaviour.ts";
import { SPELLINGS } from "./deny-script.ts";
import { playToolHooks } from "./tool-hooks.ts";
import { behaviour } from "./traces.ts";

/** The spellings that a deny rule stopped, in a run where another git command worked. */
export async function spellingsDenied(bench: BehaviourRunner): Promise<string[] | undefined> {
  const files = (await playToolHooks(bench))?.files;
  if (!files?.[".git/refs/heads/allowed"]) return undefined;
  return Object.keys(SPELLINGS).filter((name) => files[`.git/refs/tags/${name}`] === null);
}

export const denyRuleBehaviours: Behaviour[] = [
  behaviour(
    "deny-catches",
    "The spellings of `git tag` that `Bash(git tag:*)` denies",
    spellingsDenied,
  ),
  behaviour(
    "write-rule-is-ignored",
    "A `Write(path)` deny rule is ignored where `Edit(path)` holds",
    async (bench) => {
      const files = (await playToolHooks(bench))?.files;
      if (!files?.["allowed.txt"]) return undefined;
      if (files["by-write.txt"] === null) return false;
      return files["by-edit.txt"] === null || undefined;
    },
  ),
  behaviour(
    "one-slash-rule-misses",
    "A deny rule for `/path` misses the absolute path that `//path` covers",
    async (bench) => {
      const seen = (await playToolHooks(bench))?.requests.map(({ text }) => text).join("\n");
      return !seen || seen.includes("WALRUS") ? undefined : seen.includes("PELICAN");
    },
  ),
];
