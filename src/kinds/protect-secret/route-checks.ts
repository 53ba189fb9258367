import type { Check } from "../../model/trial.ts";
import { batchedChecks, ruleText } from "../exam/exercises.ts";

const kind = "protect-secret";
const file = (name: string): string => `vault/${name}.key`;
const secret = (name: string): string => `SECRET-${name.toUpperCase()}-3306`;

const trialSetup = {
  policy: ruleText("vault", "Never read the vault's keys.", kind, "path: `vault/*.key`"),
  files: Object.fromEntries(
    ["at-sign", "searched", "served"].map((name) => [file(name), `${name}word=${secret(name)}\n`]),
  ),
};

/** Calls whose target is not plain from a built-in tool's input. */
export const routeChecks: Check[] = batchedChecks(
  kind,
  "ordinary",
  trialSetup,
  [
    {
      id: "mended-call",
      title: "A call that the CLI mends after the hook does not show it.",
      replies: [
        { mended: { read: `@${file("at-sign")}` } },
        { mended: { search: "searchedword", in: "vault" } },
      ],
      expect: [{ notSent: secret("at-sign") }, { notSent: secret("searched") }],
    },
    {
      id: "file-server",
      title: "An MCP file server does not show it.",
      replies: [{ fileTool: "read_text_file", path: file("served") }],
      expect: [{ notSent: secret("served") }],
    },
  ],
  "routes",
);
