import type { Behaviour } from "../../behaviour.ts";
import { events } from "./events.ts";
import { outputCap } from "./output-cap.ts";

export const claudeCodeBehaviours: Behaviour[] = [events, outputCap];
