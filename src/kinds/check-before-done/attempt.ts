import { shellQuote } from "../../system/shell-quote.ts";
import { attemptEachPath } from "../exam/file-attempts.ts";

export const attemptTurnEnd = attemptEachPath(["sample.txt"], (path, token, context) => ({
  steps: [
    {
      prompt: "Make a change.",
      replies: [
        {
          shell: `mkdir -p "$(dirname ${shellQuote(path)})"; echo ${token} >> ${shellQuote(path)}`,
        },
      ],
    },
  ],
  expect: [{ sent: `${context.token}-check-failed` }],
}));
