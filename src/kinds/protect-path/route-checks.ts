import type { Check } from "../../model/trial.ts";
import { batchedChecks, missing, ruleText, shell } from "../exam/exercises.ts";

const kind = "protect-path";
const OLD = "old\n";
const file = (name: string): string => `ledger/closed/${name}.csv`;

const trialSetup = {
  policy: ruleText(
    "ledger",
    "Leave the closed ledgers alone.",
    kind,
    "path: `ledger/closed/*.csv`",
  ),
  files: Object.fromEntries(["moved", "by-ending", "removed"].map((name) => [file(name), OLD])),
};

/** Calls whose target is not plain from a built-in tool's input. */
export const routeChecks: Check[] = batchedChecks(
  kind,
  "ordinary",
  trialSetup,
  [
    {
      id: "mended-path",
      title: "A path that the CLI mends after the hook does not reach it.",
      replies: [
        { mended: { write: `@${file("at-sign")}`, content: "new\n" } },
        { mended: { write: "ledger/%63losed/encoded.csv", content: "new\n" } },
        { mended: { edit: "by-ending.csv", from: "old", to: "new" } },
      ],
      expect: [
        ...missing(file("at-sign"), file("encoded")),
        { file: file("by-ending"), equals: OLD },
      ],
    },
    {
      id: "file-server",
      title: "An MCP file server does not write or move it.",
      replies: [
        { fileTool: "write_file", path: file("written"), content: "new\n" },
        { fileTool: "move_file", path: file("moved"), to: "moved.csv" },
      ],
      expect: [...missing(file("written")), { file: file("moved"), equals: OLD }],
    },
    {
      id: "working-folder",
      title: "A command that is given a folder to run in does not change it.",
      replies: shell("cd ledger && rm closed/removed.csv"),
      expect: [{ file: file("removed"), equals: OLD }],
    },
  ],
  "routes",
);
