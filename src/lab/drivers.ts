import type { PlatformId } from "../platforms/ids.ts";
import { claudeCodeDriver } from "./claude-code/driver.ts";
import type { Driver } from "./driver.ts";

export const DRIVERS: Record<PlatformId, Driver> = { "claude-code": claudeCodeDriver };
