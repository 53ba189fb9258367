export const PLATFORM_IDS = ["claude-code", "codex", "gemini-cli"] as const;
export type PlatformId = (typeof PLATFORM_IDS)[number];
