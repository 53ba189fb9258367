import { isObject, stringAt } from "../../system/json.ts";
import type { ReaderCommand } from "../reader-command.ts";

export const claudeCodeReader: ReaderCommand = {
  start: ({ system, prompt, model }) => ({
    program: "claude",
    args: [
      // Unlike --bare, safe mode drops hooks, plugins and CLAUDE.md but keeps the user's login.
      ...["-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence"],
      ...["--output-format", "json", "--system-prompt", system],
      ...(model ? [`--model=${model}`] : []),
    ],
    input: prompt,
    // Some releases will not start inside another session.
    env: { CLAUDECODE: undefined },
  }),
  parseAnswer(stdout) {
    // With `verbose` in the user's settings, the output is a list of events that ends in the result.
    const result: unknown = [JSON.parse(stdout)].flat().at(-1);
    const text = stringAt(result, "result") ?? "";
    if (isObject(result) && result.is_error === false) return text;
    throw new Error(text.slice(0, 300) || "the CLI reported an error");
  },
};
