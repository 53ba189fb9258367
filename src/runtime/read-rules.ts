import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findRepository } from "../kinds/gate/repository.ts";
import type { World } from "../kinds/gate/world.ts";
import type { CompiledRules } from "../model/compiled-rules.ts";
import type { Job } from "../model/hook-exchange.ts";
import type { PlatformId } from "../model/ids.ts";
import type { Rule } from "../model/policy.ts";
import { conflictVersions } from "../system/merge-conflict.ts";
import { tryOrUndefined } from "../system/try-or-undefined.ts";
import type { HookContext } from "./hook-context.ts";

/** Git keeps one of these while a merge or the like waits for its conflicts to be resolved. */
const UNFINISHED = ["MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];

function parseCompiledRules(text: string | undefined): CompiledRules | undefined {
  const compiled: CompiledRules | undefined = tryOrUndefined(() => JSON.parse(text ?? ""));
  return compiled?.schema === 1 && Array.isArray(compiled.policy?.rules) ? compiled : undefined;
}

/** `rules.json` as git has it at a revision or an index stage, such as `HEAD` or `:3`. */
async function readFromGit(
  installFolder: string,
  revision: string,
): Promise<CompiledRules | undefined> {
  const { runGit } = await import("../system/git.ts");
  return parseCompiledRules(runGit(installFolder, ["show", `${revision}:./rules.json`]));
}

/** What each install's `rules.json` last held. A resident judge reads it for each call, and parses it once. */
const lastParsed = new Map<string, { bytes: Buffer; compiled: CompiledRules }>();

/** The compiled rules. While the file has conflict markers, those of the last commit stand in. */
export async function readCompiledRules(installFolder: string): Promise<CompiledRules> {
  const bytes = readFileSync(join(installFolder, "rules.json"));
  const last = lastParsed.get(installFolder);
  if (last?.bytes.equals(bytes)) return last.compiled;
  const [ours, theirs] = conflictVersions(bytes.toString());
  const committed = theirs === undefined ? undefined : await readFromGit(installFolder, "HEAD");
  const compiled = committed ?? parseCompiledRules(ours);
  if (!compiled) throw new Error("rules.json is not in a format that this runtime reads");
  if (theirs === undefined) lastParsed.set(installFolder, { bytes, compiled });
  return compiled;
}

const rulesByIds = new WeakMap<string[], Rule[]>();

export function servedRules(compiled: CompiledRules, platform: PlatformId, job: Job): Rule[] {
  const served = compiled.targets[platform]?.serves[job] ?? [];
  if (!rulesByIds.has(served)) {
    const ids = new Set(served);
    rulesByIds.set(
      served,
      compiled.policy.rules.filter(({ id }) => ids.has(id)),
    );
  }
  return rulesByIds.get(served) ?? [];
}

/** The gate rules that only the other side of an unfinished merge has. Both sides' apply until it ends. */
export async function incomingGateRules(
  { installFolder, platform, rules, compiled }: HookContext,
  world: World,
): Promise<Rule[]> {
  const repository =
    compiled.scope === "project" && (await findRepository(world.projectRoot, world));
  if (!repository || !UNFINISHED.some((name) => existsSync(join(repository.gitFolder, name))))
    return [];
  const theirs = await readFromGit(installFolder, ":3");
  const meaning = ({ kind, params, mode }: Rule): string => JSON.stringify([kind, params, mode]);
  const known = new Set(rules.map(meaning));
  return theirs
    ? servedRules(theirs, platform, "tool").filter((rule) => !known.has(meaning(rule)))
    : [];
}
