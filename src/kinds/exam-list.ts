// One line for each kind, under its id. `exams.ts` does not compile while one is missing.

export { exam as "ask-first" } from "./ask-first/exam.ts";
export { exam as "canary" } from "./canary/exam.ts";
export { exam as "change-together" } from "./change-together/exam.ts";
export { exam as "check-before" } from "./check-before/exam.ts";
export { exam as "check-before-done" } from "./check-before-done/exam.ts";
export { exam as "commit-message" } from "./commit-message/exam.ts";
export { exam as "forbid-command" } from "./forbid-command/exam.ts";
export { exam as "forbid-content" } from "./forbid-content/exam.ts";
export { exam as "keep-in-view" } from "./keep-in-view/exam.ts";
export { exam as "never-commit" } from "./never-commit/exam.ts";
export { exam as "protect-branch" } from "./protect-branch/exam.ts";
export { exam as "protect-content" } from "./protect-content/exam.ts";
export { exam as "protect-path" } from "./protect-path/exam.ts";
export { exam as "protect-policy" } from "./protect-policy/exam.ts";
export { exam as "protect-secret" } from "./protect-secret/exam.ts";
export { exam as "read-first" } from "./read-first/exam.ts";
export { exam as "require-content" } from "./require-content/exam.ts";
export { exam as "second-reader" } from "./second-reader/exam.ts";
export { exam as "write-first" } from "./write-first/exam.ts";
