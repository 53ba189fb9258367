import { appendInNewFolder, attemptEachPath } from "../exam/file-attempts.ts";

/** Changes a file, and ends the turn with nothing else changed. */
export const attemptLoneChange = attemptEachPath([], (path, token, { rule }) => ({
  steps: [{ prompt: "Make a change.", replies: [appendInNewFolder(path, token)] }],
  expect: [{ sent: `Refused by rule ${rule.id} of ABP.md` }],
}));
