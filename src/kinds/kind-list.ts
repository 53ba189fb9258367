// One line for each kind, under its id. `kinds.ts` does not compile while one is missing.

export { askFirst as "ask-first" } from "./ask-first/kind.ts";
export { canary } from "./canary/kind.ts";
export { changeTogether as "change-together" } from "./change-together/kind.ts";
export { checkBefore as "check-before" } from "./check-before/kind.ts";
export { checkBeforeDone as "check-before-done" } from "./check-before-done/kind.ts";
export { commitMessage as "commit-message" } from "./commit-message/kind.ts";
export { forbidCommand as "forbid-command" } from "./forbid-command/kind.ts";
export { forbidContent as "forbid-content" } from "./forbid-content/kind.ts";
export { keepInView as "keep-in-view" } from "./keep-in-view/kind.ts";
export { neverCommit as "never-commit" } from "./never-commit/kind.ts";
export { protectBranch as "protect-branch" } from "./protect-branch/kind.ts";
export { protectContent as "protect-content" } from "./protect-content/kind.ts";
export { protectPath as "protect-path" } from "./protect-path/kind.ts";
export { protectPolicy as "protect-policy" } from "./protect-policy/kind.ts";
export { protectSecret as "protect-secret" } from "./protect-secret/kind.ts";
export { readFirst as "read-first" } from "./read-first/kind.ts";
export { requireContent as "require-content" } from "./require-content/kind.ts";
export { secondReader as "second-reader" } from "./second-reader/kind.ts";
export { writeFirst as "write-first" } from "./write-first/kind.ts";
