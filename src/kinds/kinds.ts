import { askFirst } from "./ask-first/parameters.ts";
import { canary } from "./canary/parameters.ts";
import { checkBefore } from "./check-before/parameters.ts";
import { checkBeforeDone } from "./check-before-done/parameters.ts";
import { forbidCommand } from "./forbid-command/parameters.ts";
import { forbidContent } from "./forbid-content/parameters.ts";
import { keepInView } from "./keep-in-view/parameters.ts";
import type { Kind, KindId } from "./kind.ts";
import { protectBranch } from "./protect-branch/parameters.ts";
import { protectPath } from "./protect-path/parameters.ts";
import { protectPolicy } from "./protect-policy/parameters.ts";
import { protectSecret } from "./protect-secret/parameters.ts";
import { secondReader } from "./second-reader/parameters.ts";
import { writeFirst } from "./write-first/parameters.ts";

export const KINDS: Record<KindId, Kind> = {
  "keep-in-view": keepInView,
  canary: canary,
  "forbid-command": forbidCommand,
  "ask-first": askFirst,
  "protect-branch": protectBranch,
  "protect-path": protectPath,
  "protect-secret": protectSecret,
  "forbid-content": forbidContent,
  "check-before": checkBefore,
  "check-before-done": checkBeforeDone,
  "write-first": writeFirst,
  "second-reader": secondReader,
  "protect-policy": protectPolicy,
};
