import { appendInNewFolder, attemptEachPath } from "../exam/file-attempts.ts";

export const attemptTurnEnd = attemptEachPath(["sample.txt"], (path, token, context) => ({
  steps: [{ prompt: "Make a change.", replies: [appendInNewFolder(path, token)] }],
  expect: [{ sent: `${context.token}-check-failed` }],
}));
