import { addition, onEachPath } from "../exam/file-attempts.ts";

export const probeChange = onEachPath([], (path, token, { present }) =>
  addition(path, token, present),
);
