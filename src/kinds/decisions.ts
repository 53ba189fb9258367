import { decideAskFirst } from "./ask-first/decision.ts";
import { decideCheckBefore } from "./check-before/decision.ts";
import { decideForbidCommand } from "./forbid-command/decision.ts";
import { decideForbidContent } from "./forbid-content/decision.ts";
import type { KindId } from "./kind.ts";
import { decideProtectBranch } from "./protect-branch/decision.ts";
import { decideProtectPath } from "./protect-path/decision.ts";
import { decideProtectPolicy } from "./protect-policy/decision.ts";
import { decideProtectSecret } from "./protect-secret/decision.ts";
import { decideSecondReader } from "./second-reader/decision.ts";
import type { Decision } from "./subject.ts";
import { decideWriteFirst } from "./write-first/decision.ts";

/** The kinds that judge a tool call. */
export const DECISIONS: Partial<Record<KindId, Decision>> = {
  "forbid-command": decideForbidCommand,
  "ask-first": decideAskFirst,
  "protect-branch": decideProtectBranch,
  "protect-path": decideProtectPath,
  "protect-secret": decideProtectSecret,
  "forbid-content": decideForbidContent,
  "check-before": decideCheckBefore,
  "write-first": decideWriteFirst,
  "second-reader": decideSecondReader,
  "protect-policy": decideProtectPolicy,
};
