import type { NewRule } from "./write-policy.ts";

const rule = (
  text: string,
  kind: NewRule["kind"] = "keep-in-view",
  params: NewRule["params"] = {},
): NewRule => ({ text, kind, params, mode: "enforce" });

/** Rules that suit nearly any repository, and show the format. */
export const STARTER_RULES: NewRule[] = [
  rule("Say what you tested and what you did not. Never weaken a test to make it pass."),
  rule("Never force-push.", "forbid-command", {
    command: ["git push --force"],
    instead: ["git push --force-with-lease"],
  }),
  rule("Do not read environment files: they hold secrets.", "protect-secret", {
    path: [".env", ".env.*"],
    except: [".env.example"],
  }),
  rule("Do not change these rules or the hooks that keep them.", "protect-policy"),
];
