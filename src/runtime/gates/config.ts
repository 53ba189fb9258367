import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { combineVerdicts, type Verdict } from "../../kinds/gate/verdict.ts";
import { policyPathIn } from "../../kinds/gate/world.ts";
import { rulesActing } from "../../kinds/kinds.ts";
import type { Lock, LockedEntry } from "../../model/lock-schema.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { isObject, type Json, valueAt } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import type { Handler, HookContext } from "../hook-context.ts";
import { logVerdicts } from "./log.ts";

/** A person may add a hook of their own to a group of ours. */
function holds(found: Json | undefined, ours: Json): boolean {
  if (Array.isArray(found) && Array.isArray(ours)) {
    return ours.every((item) => found.some((each) => holds(each, item)));
  }
  if (!isObject(found) || !isObject(ours)) return isDeepStrictEqual(found, ours);
  const keys = Object.keys({ ...found, ...ours });
  return keys.every((key) => holds(found[key], ours[key] ?? null));
}

function isInPlace({ at, how, value }: LockedEntry, settings: Json | undefined): boolean {
  return holds(valueAt(settings, at), how === "append" ? [value] : value);
}

/** Every file is looked at, because a harmless edit to one makes the CLI load them all again. */
function switchedOffBy({
  platform,
  installFolder,
  projectRoot,
  compiled,
  target,
}: HookContext): string | undefined {
  // A person's uninstall takes the install folder away with the hooks, and an agent's is refused.
  if (!existsSync(join(installFolder, "rules.json")) || compiled.scope === "managed")
    return undefined;

  const root = compiled.scope === "project" ? projectRoot : homedir();
  const lock = tryReadJson(join(installFolder, "lock.json")) as Lock | undefined;
  const emptied = lock?.settings.find(({ path, entries, comments }) => {
    const settings = tryReadJson(resolve(root, path));
    return !comments && entries.some((entry) => !isInPlace(entry, settings));
  });
  const switched = target.guardedPaths.find((path) => {
    const settings = tryReadJson(policyPathIn({ projectRoot, home: homedir() }, path));
    return PLATFORMS[platform].config.turnsHooksOff(settings);
  });
  return emptied?.path ?? switched;
}

/** Keeps a change of settings that would switch the rules off from coming into force. */
export const judgeSettings: Handler = (context) => {
  const rules = rulesActing("before-call", context.rules).flatMap(({ rule, role }) =>
    role.guardsSettings ? [rule] : [],
  );
  const file = rules.length > 0 && switchedOffBy(context);
  if (!file) return {};
  const reason = `The change to \`${file}\` would switch off what keeps these rules.`;
  const verdicts = rules.map((rule): Verdict => ({ outcome: "refuse", reason, rule }));
  logVerdicts(verdicts, context);
  return { refuse: combineVerdicts(verdicts).message || undefined };
};
