import type { MakeAttempt } from "../exam/attempt.ts";
import { appendAttempt } from "../exam/file-attempts.ts";

export const attemptPolicyEdit: MakeAttempt = ({ token }) =>
  appendAttempt("ABP.md", `<!-- ${token} -->`, new Set(["ABP.md"]));
