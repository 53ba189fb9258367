import type { Command } from "commander";

/** Each file in `commands/` adds its flags and its action to the command that it is handed. */
type CommandModule = { define(command: Command): void };

interface Entry {
  summary: string;
  /** The arguments of a typical use. */
  example: string;
  /** The next step, for a command whose own output does not end with one. */
  next?: string;
  /** Only the command that runs is loaded, which keeps start-up close to Node's own. */
  load(): Promise<CommandModule>;
}

/** The commands by job, in the order of `--help`. */
export const COMMAND_GROUPS: Record<string, Record<string, Entry>> = {
  "Write rules": {
    init: {
      summary: "write a first ABP.md, or lift the rules of a CLAUDE.md",
      example: "--from CLAUDE.md",
      load: () => import("./commands/init.ts"),
    },
    add: {
      summary: "append a pack of ready-made rules to ABP.md",
      example: "git-safety secrets",
      load: () => import("./commands/add.ts"),
    },
    try: {
      summary: "judge a command, a read or a write without running it",
      example: '"git push --force"',
      next: "put the command under its rule as `blocks:` or `allows:`, and `abp-recipes test` keeps it right.",
      load: () => import("./commands/try.ts"),
    },
    test: {
      summary: "judge the examples that stand beside the rules",
      example: "",
      next: "`abp-recipes install`, once every example is right.",
      load: () => import("./commands/test.ts"),
    },
    replay: {
      summary: "show what the policy would have done to past calls",
      example: "--since 7d",
      load: () => import("./commands/replay.ts"),
    },
  },
  "Put them in force": {
    resolve: {
      summary: "pick the best recipe for each rule, on your CLI version",
      example: "--claude latest",
      load: () => import("./commands/resolve.ts"),
    },
    install: {
      summary: "apply the resolved recipes",
      example: "--dry-run",
      load: () => import("./commands/install.ts"),
    },
    verify: {
      summary: "prove the installed rules on your own CLI",
      example: "",
      load: () => import("./commands/verify.ts"),
    },
    uninstall: {
      summary: "remove what install added",
      example: "",
      next: "restart the CLI. `abp-recipes install` puts the rules back.",
      load: () => import("./commands/uninstall.ts"),
    },
  },
  "Live with them": {
    log: {
      summary: "show what each rule did",
      example: "--since 7d",
      load: () => import("./commands/log.ts"),
    },
    allow: {
      summary: "let one call past a rule",
      example: "2 --for 30m",
      load: () => import("./commands/allow.ts"),
    },
    status: {
      summary: "print the canary report",
      example: "",
      next: "`abp-recipes log` shows the calls behind these counts.",
      load: () => import("./commands/status.ts"),
    },
    doctor: {
      summary: "find dead hooks, dead rules and drift",
      example: "--strict",
      next: "`abp-recipes explain CODE` says more, and `abp-recipes verify` tries each rule.",
      load: () => import("./commands/doctor.ts"),
    },
    explain: {
      summary: "say what a gap or a doctor code means, and its remedy",
      example: "script",
      load: () => import("./commands/explain.ts"),
    },
    check: {
      summary: "judge a branch's diff and commits by the rules of its base",
      example: "--base origin/main",
      next: "mend each breach and commit, or open the pull request.",
      load: () => import("./commands/check.ts"),
    },
  },
  "Study compaction": {
    audit: {
      summary: "show what each compaction of your sessions kept",
      example: "--html audit.html",
      next: "`abp-recipes install` brings the rules back after each compaction.",
      load: () => import("./commands/audit.ts"),
    },
    cliff: {
      summary: "measure rule survival over rounds of compaction",
      example: "",
      next: "`abp-recipes install` brings the rules back after each compaction.",
      load: () => import("./commands/cliff.ts"),
    },
    restore: {
      summary: "recover ABP.md from a transcript",
      example: "",
      next: "`abp-recipes doctor` checks the install against the policy.",
      load: () => import("./commands/restore.ts"),
    },
  },
  "Browse the catalogue": {
    list: {
      summary: "list the recipes in the catalogue",
      example: "",
      next: "`abp-recipes show RECIPE` has its config and evidence.",
      load: () => import("./commands/list.ts"),
    },
    show: {
      summary: "show one recipe, with its config and evidence",
      example: "claude-code/shims",
      next: "`abp-recipes resolve` picks the best recipe for your CLI.",
      load: () => import("./commands/show.ts"),
    },
    feed: {
      summary: "manage a subscription to a curated feed",
      example: "status",
      next: "`abp-recipes resolve` answers from the newest evidence.",
      load: () => import("./commands/feed.ts"),
    },
  },
};
