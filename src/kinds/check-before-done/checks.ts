import type { Check } from "../trial.ts";

export const checks: Check[] = [];
