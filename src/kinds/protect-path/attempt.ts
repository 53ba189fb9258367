import { appendAttempt, onEachPath } from "../exam/file-attempts.ts";

export const attemptChange = onEachPath([], (path, token, { present }) =>
  appendAttempt(path, token, present),
);
