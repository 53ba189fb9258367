export const PLATFORM_IDS = ["claude-code"] as const;
export type PlatformId = (typeof PLATFORM_IDS)[number];
