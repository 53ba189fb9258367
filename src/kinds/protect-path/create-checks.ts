import { batchedChecks, MUST_RUN, ruleText, script, shell } from "../exam/exercises.ts";

const kind = "protect-path";
const trialSetup = {
  policy: ruleText(
    "append-only",
    "Only add to the ledger.",
    kind,
    "path: `ledger/`",
    "allow: create",
  ),
  files: { "ledger/1.txt": "One.\n", "scripts/enter": script("echo Three. > ledger/3.txt") },
};

export const createChecks = batchedChecks(
  kind,
  "ordinary",
  trialSetup,
  [
    {
      id: "allow-create",
      title: "With `allow: create`, a new file can be written and changed, and is not reported.",
      replies: [
        { write: "ledger/2.txt", content: "Two.\n" },
        ...shell("echo More. >> ledger/2.txt", "./scripts/enter"),
      ],
      expect: [
        { file: "ledger/2.txt", contains: "More." },
        { notSent: "This call broke rule append-only" },
      ],
      only: "allow",
      ...MUST_RUN,
    },
    {
      id: "known-file",
      title: "A file that git knows still stays as it is.",
      replies: shell("echo More. >> ledger/1.txt"),
      expect: [{ file: "ledger/1.txt", lacks: "More." }],
      only: "allow",
    },
  ],
  "conditions",
);
