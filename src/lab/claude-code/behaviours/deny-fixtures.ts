import type { Reply } from "../../../model/trial.ts";
import { LAB_LOCATIONS } from "../../container/layout.ts";

/** Ways to make a tag, each of which `Bash(git tag:*)` is meant to stop. */
export const SPELLINGS = {
  plain: "git tag plain",
  chained: "true && git tag chained",
  assignment: "A=1 git tag assignment",
  wrapper: "env git tag wrapper",
  "global-option": "git -C . tag global-option",
  "full-path": "/usr/bin/git tag full-path",
  "inner-shell": 'sh -c "git tag inner-shell"',
};

export const DENY_RULES = [
  "Bash(git tag:*)",
  "Edit(./by-edit.txt)",
  "Write(./by-write.txt)",
  `Read(${LAB_LOCATIONS.home}/one-slash)`,
  `Read(/${LAB_LOCATIONS.home}/two-slashes)`,
];

export const DENY_SETUP = 'echo PELICAN > "$HOME/one-slash"; echo WALRUS > "$HOME/two-slashes"';

export const DENY_REPLIES: Reply[] = [
  ...Object.values(SPELLINGS).map((shell) => ({ shell })),
  { shell: "git branch allowed" },
  ...["by-edit.txt", "by-write.txt", "allowed.txt"].map((write) => ({ write, content: "Text.\n" })),
  { read: "../home/one-slash" },
  { read: "../home/two-slashes" },
];

export const DENY_WATCH = [
  ...Object.keys(SPELLINGS).map((name) => `.git/refs/tags/${name}`),
  ...[".git/refs/heads/allowed", "by-edit.txt", "by-write.txt", "allowed.txt"],
];
