/**
 * Every finding code, with the lab behaviours that demonstrate it on a real release. A code with
 * none depends only on the files or the catalogue. Codes never change, and each has an entry in
 * docs/doctor.md.
 */
export const CODES = {
  "invalid-json": ["comment-voids-file", "trailing-comma-voids-file", "bom-voids-file"],
  "unreadable-settings": [],
  "duplicate-key": [],
  "unknown-event": ["events", "unknown-event-does-nothing", "unknown-event-voids-file"],
  "unmeasured-event": [],
  "event-outside-hooks": ["loose-event-does-nothing", "loose-event-voids-file"],
  "object-matcher": [
    "object-matcher-does-nothing",
    "object-matcher-voids-file",
    "malformed-gate-voids-file",
  ],
  "handler-outside-group": [
    "loose-handler-does-nothing",
    "loose-handler-voids-file",
    "malformed-gate-voids-file",
  ],
  "malformed-hook": [
    "malformed-entry-does-nothing",
    "malformed-entry-voids-file",
    "malformed-gate-voids-file",
  ],
  "duplicate-hook": [],
  "matcher-wrong-case": ["wrong-case-matcher-misses"],
  "matcher-permission-syntax": ["permission-matcher-misses"],
  "matcher-mcp-server": ["mcp-server-matcher-misses", "hyphen-matcher-is-exact"],
  "matcher-separator": ["comma-matcher-misses", "spaced-matcher-misses"],
  "matcher-bad-pattern": ["bad-pattern-matcher-misses"],
  "key-ignored": ["if-is-ignored", "args-is-ignored", "on-failure-is-ignored", "once-is-ignored"],
  "if-without-tool": ["if-silences-other-events"],
  "timeout-unit": ["timeout-is-seconds"],
  "script-missing": ["missing-script-lets-through"],
  "script-not-executable": ["plain-script-lets-through"],
  "script-crlf": [],
  "relative-script": ["relative-script-lets-through"],
  "unquoted-project-dir": ["unquoted-folder-lets-through"],
  "unset-variable": ["hook-variables"],
  "gate-exits-1": ["exit-1-lets-through"],
  "gate-fails-open": ["missing-script-lets-through", "async-lets-through"],
  "post-compact-output": ["post-compact-is-silent"],
  "output-over-cap": ["output-cap", "stdout-events"],
  "write-rule-ignored": ["write-rule-is-ignored"],
  "rule-wrong-case": ["lower-case-rule-does-nothing", "lower-case-rule-voids-file"],
  "rule-matches-nothing": [],
  "rule-single-slash": ["one-slash-rule-misses"],
  "invented-permissions": ["invented-permissions-does-nothing"],
  "hooks-disabled": ["disable-all-hooks-works"],
  "awaiting-approval": [],
  "folder-untrusted": [],
  "managed-only": [],
  "settings-moved": [],
  "launch-folder": ["subfolder-drops-hooks"],
  "short-lived-rule": ["nested-rules-load-late", "scoped-rules-load-late"],
  "switched-off": [],
  "policy-invalid": [],
  "policy-not-installed": [],
  "policy-changed": [],
  "lock-invalid": [],
  "entry-removed": [],
  "runtime-altered": [],
  "rule-unmet": [],
  "rule-weaker": [],
  "rule-untested": [],
  "rule-improvable": [],
  advisory: [],
  "no-evidence": [],
  "catalogue-old": [],
  "second-cli": [],
} as const satisfies Record<string, readonly string[]>;

export type Code = keyof typeof CODES;

/** The behaviours that a finding with this code may depend on. */
export type BehaviourFor<C extends Code = Code> = (typeof CODES)[C][number];
