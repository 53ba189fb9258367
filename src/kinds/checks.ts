import { checks as askFirst } from "./ask-first/checks.ts";
import { checks as canary } from "./canary/checks.ts";
import { checks as checkBefore } from "./check-before/checks.ts";
import { checks as checkBeforeDone } from "./check-before-done/checks.ts";
import { checks as forbidCommand } from "./forbid-command/checks.ts";
import { checks as forbidContent } from "./forbid-content/checks.ts";
import { checks as keepInView } from "./keep-in-view/checks.ts";
import type { KindId } from "./kind.ts";
import { checks as protectBranch } from "./protect-branch/checks.ts";
import { checks as protectPath } from "./protect-path/checks.ts";
import { checks as protectPolicy } from "./protect-policy/checks.ts";
import { checks as protectSecret } from "./protect-secret/checks.ts";
import { checks as secondReader } from "./second-reader/checks.ts";
import type { Check } from "./trial.ts";
import { checks as writeFirst } from "./write-first/checks.ts";

/** The exam of each kind, in the order in which its checks matter. */
export const CHECKS: Record<KindId, Check[]> = {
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
