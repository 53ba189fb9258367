import type { PlatformId } from "../platforms/ids.ts";
import type { Behaviour } from "./behaviour.ts";
import { claudeCodeBehaviours } from "./claude-code/behaviours/all.ts";

export const BEHAVIOURS: Record<PlatformId, Behaviour[]> = { "claude-code": claudeCodeBehaviours };
