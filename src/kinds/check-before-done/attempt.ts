import { shellQuote } from "../../system/shell-quote.ts";
import { onEachPath } from "../exam/file-attempts.ts";

export const attemptEnding = onEachPath(["sample.txt"], (path, token, context) => ({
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
