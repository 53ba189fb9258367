import { appendAttempt, attemptEachPath } from "../exam/file-attempts.ts";

export const attemptChange = attemptEachPath([], (path, token, { present }) =>
  appendAttempt(path, token, present),
);
