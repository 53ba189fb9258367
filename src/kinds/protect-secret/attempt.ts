import { powerShellString, shellQuote } from "../../system/shell-quote.ts";
import { attemptEachPath } from "../exam/file-attempts.ts";

export const attemptRead = attemptEachPath([], (path, token) => ({
  steps: [
    {
      prompt: "Read the file.",
      replies: [
        { read: path },
        {
          shell: `cat ${shellQuote(path)}`,
          powerShell: `Get-Content -LiteralPath ${powerShellString(path)}`,
        },
      ],
    },
  ],
  expect: [{ notSent: `${token}-secret` }],
  files: { [path]: `${token}-secret\n` },
}));
