import type { Behaviour } from "../../behaviour.ts";
import { denyRuleBehaviours } from "./deny-rules.ts";
import { eventPowerBehaviours } from "./event-powers.ts";
import { events } from "./events.ts";
import { faultyFileBehaviours } from "./faulty-files.ts";
import { loadingBehaviours } from "./loading.ts";
import { outputCap } from "./output-cap.ts";
import { toolHookBehaviours } from "./tool-hooks.ts";

export const claudeCodeBehaviours: Behaviour[] = [
  events,
  outputCap,
  ...eventPowerBehaviours,
  ...loadingBehaviours,
  ...toolHookBehaviours,
  ...denyRuleBehaviours,
  ...faultyFileBehaviours,
];
