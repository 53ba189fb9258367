export const PLATFORM_IDS = ["claude-code", "codex", "gemini-cli", "copilot-cli"] as const;
export type PlatformId = (typeof PLATFORM_IDS)[number];

export const KIND_IDS = [
  "keep-in-view",
  "canary",
  "forbid-command",
  "ask-first",
  "protect-branch",
  "protect-path",
  "protect-secret",
  "forbid-content",
  "check-before",
  "check-before-done",
  "write-first",
  "second-reader",
  "protect-policy",
  "change-together",
  "require-content",
  "protect-content",
  "never-commit",
  "commit-message",
  "read-first",
] as const;

export type KindId = (typeof KIND_IDS)[number];
