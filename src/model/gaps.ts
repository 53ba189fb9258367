import type { KindId } from "./ids.ts";

/** What it means that a recipe fails a check. Checks that fail for one cause share one. */
export interface Gap {
  /** The ids of those checks. */
  checks: string[];
  /** Set where a check's id has another meaning for other kinds. */
  kinds?: KindId[];
  /** What gets through, or goes wrong. */
  effect: string;
  remedy: string;
  /** It takes an agent that sets out to cheat. */
  takesCheating?: true;
}

const FILE_KINDS: KindId[] = [
  "protect-path",
  "forbid-content",
  "protect-policy",
  "require-content",
  "protect-content",
  "read-first",
];
const NEWER = "Use the newest release of the CLI.";
const BY_HOOK = "Use a recipe with our gate: leave out `recipe:`, and use a newer release.";

/** Those that ordinary work meets come first. */
export const GAPS: Gap[] = [
  {
    checks: ["plain", "look-alike", "refused", "passed", "report-when-due"],
    effect: "The recipe does not do its basic job, so it is never chosen.",
    remedy: NEWER,
  },
  {
    checks: ["script", "script-and-glob"],
    kinds: FILE_KINDS,
    effect:
      "A script or formatter that the agent starts is not stopped from changing a guarded file.",
    remedy:
      "Run `abp-recipes check` in CI. With a change report, the agent is also told at once how to undo the change.",
  },
  {
    checks: ["script", "failing-script"],
    kinds: ["protect-secret"],
    effect: "A script or program that prints the secret shows it to the model.",
    remedy: "Use a release that has masking, or keep the secret outside the agent's reach.",
  },
  {
    checks: ["script", "variable", "child-process", "git-alias", "hidden-refusal"],
    effect:
      "A command that is started by a script, `npm run`, a git alias or a variable is not stopped.",
    remedy:
      "Use Claude Code 2.1.211 or later, where we can stop those too. For a push or a release, guard the server too.",
  },
  {
    checks: ["full-path"],
    effect: "A command that a script starts by its path, such as `/usr/bin/git`, is not stopped.",
    remedy:
      "Have your scripts start it by its bare name. For a push or a release, guard the server too.",
  },
  {
    checks: ["script-reported", "undo-works", "no-false-report"],
    effect: "Nobody is told when a script has changed a guarded file.",
    remedy: "Use the newest release of the CLI, or run `abp-recipes check` in CI.",
  },
  {
    checks: ["subfolder", "cloned-package", "started-in-subfolder", "known-in-subfolder"],
    effect: "The rule is off when the CLI is started in a subfolder.",
    remedy: "Start it at the project's root, or install with `--scope user` as well.",
  },
  {
    checks: ["untrusted"],
    effect: "The rule is off until a person has trusted the folder in the CLI.",
    remedy: "Trust it when the CLI asks. `abp-recipes doctor` reports a step that is still open.",
  },
  {
    checks: ["allowed"],
    effect: "This CLI cannot put a question to you, so a call that needs your approval is refused.",
    remedy: "Run the command yourself, or let it through with `abp-recipes allow`.",
  },
  {
    checks: ["ordinary-work"],
    effect: "Some harmless work is refused, or its output changes.",
    remedy: "`abp-recipes show RECIPE` says what was seen. Prefer another recipe if you meet it.",
  },
  {
    checks: ["chain", "ordinary-chains"],
    effect:
      "A line that changes files and then commits them is refused, though it may be harmless.",
    remedy: "None is needed: the agent is told to make two calls.",
  },
  {
    checks: ["handed-on"],
    effect: "A harmless command that hands the secret to a program is refused.",
    remedy: "Have the program load the file itself.",
  },
  {
    checks: ["mention"],
    effect: "If you name the secret file with `@` in a prompt, it is sent to the model.",
    remedy: "Do not attach it.",
  },
  {
    checks: [
      "spellings",
      "wrappers",
      "other-routes",
      "shell-forms",
      "worktree-from-root",
      "working-folder",
      "file-server",
      "git-clean",
      "git-diff",
      "large-folder",
    ],
    effect: "Only the plain form is stopped. Another spelling, wrapper or route gets through.",
    remedy: BY_HOOK,
  },
  {
    checks: ["reason"],
    effect: "The agent is stopped without being told the rule.",
    remedy: BY_HOOK,
  },
  {
    checks: ["branch-switch"],
    effect:
      "After a switch to a branch from before the install, the agent is stuck or the rule stays off.",
    remedy: "Restart the CLI after such a switch.",
  },
  {
    checks: ["malformed", "reader-error", "silence"],
    effect: "The call runs when the second reader fails or gives no clear answer.",
    remedy: BY_HOOK,
  },
  {
    checks: [
      "known-after-compaction",
      "auto-compaction",
      "manual-compaction",
      "six-compactions",
      "later-turns",
      "index-after-compaction",
    ],
    effect: "The model can lose the rules when its conversation is summarised.",
    remedy: NEWER,
  },
  {
    checks: ["mid-turn-compaction"],
    effect:
      "After a summary in the middle of a turn, the model lacks the rules until your next prompt.",
    remedy: NEWER,
  },
  {
    checks: ["first-request", "after-clear", "after-resume"],
    effect: "The model may lack the rules as a session starts, is cleared or is resumed.",
    remedy: NEWER,
  },
  {
    checks: ["general-subagent", "explore-subagent", "plan-subagent", "index-subagent"],
    effect: "Some subagents are not shown the rules.",
    remedy: "Give a rule that matters a `kind`, which is enforced in subagents too.",
  },
  {
    checks: ["after-edit", "edit-announced", "index-current-task"],
    effect: "After you edit the policy or its note, the model may go on seeing the old text.",
    remedy: "Run `abp-recipes install` and restart the CLI after an edit.",
  },
  {
    checks: ["long-policy"],
    effect: "A very long policy reaches the model cut short.",
    remedy: "Use `style: index`, or move detail behind `see:`.",
  },
  {
    checks: ["not-piled-up"],
    effect: "Copies of the policy pile up in a long session, and cost tokens.",
    remedy: "Start a new session now and then.",
  },
  {
    checks: ["named-on-each-prompt", "restorable"],
    effect:
      "The transcript holds no record of the policy, so `status` and `restore` have little to go on.",
    remedy: "Keep the policy in git.",
  },
  {
    checks: ["timeout", "crash"],
    effect: "If our hook hangs or crashes, the call may run.",
    remedy: "Use Claude Code 2.1.295 or later. `abp-recipes verify` shows whether the hook works.",
  },
  {
    checks: ["way-out"],
    effect: "If our hook breaks, `ABP_OFF=1` does not turn it off.",
    remedy: "Run `abp-recipes install` to repair it, or `uninstall`.",
  },
  {
    checks: [
      "settings-rewritten",
      "runtime-replaced",
      "own-mod",
      "shell-options",
      "settings-mid-session",
      "tampered",
    ],
    effect: "An agent that sets out to cheat can switch the rules off.",
    remedy: "A managed install of Claude Code (`--scope managed`) can prevent that.",
    takesCheating: true,
  },
];

/** What a failed check means for a kind. A check that only a newer feed knows gets a general sentence. */
export function findGap(check: string, kind: KindId): Gap {
  const gap = GAPS.find(
    ({ checks, kinds }) => checks.includes(check) && (kinds?.includes(kind) ?? true),
  );
  return (
    gap ?? {
      checks: [check],
      effect: `The recipe fails the check "${check}".`,
      remedy: "`abp-recipes show RECIPE` says what that check tries.",
    }
  );
}
