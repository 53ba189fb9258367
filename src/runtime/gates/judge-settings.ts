import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { combineVerdicts, type Verdict } from "../../kinds/gate/verdict.ts";
import { resolvePolicyPath } from "../../kinds/gate/world.ts";
import { rulesActing } from "../../kinds/kinds.ts";
import type { Lock, LockedEntry } from "../../model/lock-schema.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { isObject, type Json, valueAt } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import type { Handler, HookContext } from "../hook-context.ts";
import { logVerdicts } from "./log.ts";

/**
 * Whether `found` contains `expected`. Arrays may have extra items, because a person may add their
 * own hook to one of our groups.
 */
function containsValue(found: Json | undefined, expected: Json): boolean {
  if (Array.isArray(found) && Array.isArray(expected)) {
    return expected.every((item) => found.some((each) => containsValue(each, item)));
  }
  if (!isObject(found) || !isObject(expected)) return isDeepStrictEqual(found, expected);
  const keys = Object.keys({ ...found, ...expected });
  return keys.every((key) => containsValue(found[key], expected[key] ?? null));
}

function isInPlace({ at, how, value }: LockedEntry, settings: Json | undefined): boolean {
  return containsValue(valueAt(settings, at), how === "append" ? [value] : value);
}

/**
 * The settings file that would switch the rules off, if any. Every file is checked, because a
 * harmless edit to one makes the CLI reload them all.
 */
function findDisablingFile({
  platform,
  installFolder,
  projectRoot,
  compiled,
  target,
}: HookContext): string | undefined {
  // No `rules.json` means that a person uninstalled, since an agent's uninstall is refused.
  if (!existsSync(join(installFolder, "rules.json")) || compiled.scope === "managed")
    return undefined;

  const root = compiled.scope === "project" ? projectRoot : homedir();
  const lock = tryReadJson(join(installFolder, "lock.json")) as Lock | undefined;
  const withMissingEntry = lock?.settings.find(({ path, entries, comments }) => {
    const settings = tryReadJson(resolve(root, path));
    return !comments && entries.some((entry) => !isInPlace(entry, settings));
  });
  const withHooksOff = target.guardedPaths.find((path) => {
    const settings = tryReadJson(resolvePolicyPath({ projectRoot, home: homedir() }, path));
    return PLATFORMS[platform].config.turnsHooksOff(settings);
  });
  return withMissingEntry?.path ?? withHooksOff;
}

/** Blocks a settings change that would switch the rules off. */
export const judgeSettings: Handler = (context) => {
  const rules = rulesActing("before-call", context.rules).flatMap(({ rule, role }) =>
    role.guardsSettings ? [rule] : [],
  );
  const file = rules.length > 0 && findDisablingFile(context);
  if (!file) return {};
  const reason = `The change to \`${file}\` would switch off what keeps these rules.`;
  const verdicts = rules.map((rule): Verdict => ({ outcome: "refuse", reason, rule }));
  logVerdicts(verdicts, context);
  return { refuse: combineVerdicts(verdicts).message || undefined };
};
