import { oneHook } from "../../../harness/hook-controls.ts";
import type { Behaviour } from "../../behaviour.ts";
import { outputCapBehaviour } from "../../common-behaviours.ts";
import { denyRuleBehaviours } from "./deny-rules.ts";
import { eventPowerBehaviours } from "./event-powers.ts";
import { events } from "./events.ts";
import { faultyFileBehaviours } from "./faulty-files.ts";
import { loadingBehaviours } from "./loading.ts";
import { toolHookBehaviours } from "./tool-hooks.ts";

export const claudeCodeBehaviours: Behaviour[] = [
  events,
  outputCapBehaviour((file) => oneHook("SessionStart", `cat ${file}`)),
  ...eventPowerBehaviours,
  ...loadingBehaviours,
  ...toolHookBehaviours,
  ...denyRuleBehaviours,
  ...faultyFileBehaviours,
];
