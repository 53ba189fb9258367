import type { Job } from "../exchange.ts";
import type { Handler } from "../hook-context.ts";

export const handlers: Partial<Record<Job, Handler>> = {};
