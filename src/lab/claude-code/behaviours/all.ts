import { oneHook } from "../../../harness/hook-controls.ts";
import type { Behaviour } from "../../behaviour.ts";
import { outputCapBehaviour } from "../../common-behaviours.ts";
import { denyRuleBehaviours } from "./deny-rules.ts";
import { eventEffectBehaviours } from "./event-effects.ts";
import { events } from "./events.ts";
import { faultySettingsBehaviours } from "./faulty-settings.ts";
import { loadingBehaviours } from "./loading.ts";
import { toolHookBehaviours } from "./tool-hooks.ts";

export const claudeCodeBehaviours: Behaviour[] = [
  events,
  outputCapBehaviour((file) => oneHook("SessionStart", `cat ${file}`)),
  ...eventEffectBehaviours,
  ...loadingBehaviours,
  ...toolHookBehaviours,
  ...denyRuleBehaviours,
  ...faultySettingsBehaviours,
];
