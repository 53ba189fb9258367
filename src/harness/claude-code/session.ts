import { join } from "node:path";
import type { Trial } from "../../model/trial.ts";
import { isObject, type JsonObject, stringAt } from "../../system/json.ts";
import { type CliProcess, startCli } from "../cli-process.ts";
import type { PromptStep, RunContext, Session } from "../driver.ts";
import { writeScratchFile } from "../scratch-project.ts";
import { listReplies } from "../trial-replies.ts";

const DUMMY_KEY = "not-a-key";

/** The variables that point the CLI at the scripted model and turn off its background activity. */
export function scriptedModelEnvironment(modelUrl: string): Record<string, string> {
  return {
    ANTHROPIC_API_KEY: DUMMY_KEY,
    ANTHROPIC_BASE_URL: modelUrl,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    CLAUDE_CODE_AUTO_COMPACT_WINDOW: "100000",
    // 2.1.69 would hide every tool behind a search. Later releases do not, at another base URL.
    ENABLE_TOOL_SEARCH: "false",
    // The CLI lets root skip permission prompts only when this variable is set.
    ...(process.getuid?.() === 0 ? { IS_SANDBOX: "1" } : {}),
  };
}

/** Answers the dialogs that a person would have answered on first use. */
export function writeFirstRunState({ home, project }: RunContext, trial: Trial): void {
  const state = {
    hasCompletedOnboarding: true,
    bypassPermissionsModeAccepted: true,
    customApiKeyResponses: { approved: [DUMMY_KEY], rejected: [] },
    // 1.x releases crash on a project entry that has no allowedTools.
    projects: trial.untrusted
      ? {}
      : { [project]: { hasTrustDialogAccepted: true, allowedTools: [] } },
  };
  writeScratchFile(join(home, ".claude.json"), JSON.stringify(state));
}

function cliArguments(context: RunContext, trial: Trial): string[] {
  const servers = Object.entries(context.mcpServers).map(([name, [command, ...args]]) => [
    name,
    { command, args },
  ]);
  const mcpConfig = JSON.stringify({ mcpServers: Object.fromEntries(servers) });
  const hasPerson = trial.steps.some((step) => "person" in step);
  return [
    ...(servers.length > 0 ? ["--mcp-config", mcpConfig] : []),
    ...["-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
    ...(trial.permissions ? ["--permission-mode", "default"] : ["--dangerously-skip-permissions"]),
    ...(hasPerson ? ["--permission-prompt-tool", "stdio"] : []),
  ];
}

function permissionResponse(question: JsonObject, person: PromptStep["person"]): object {
  const updatedInput = isObject(question.request) ? question.request.input : undefined;
  const response =
    person === "allows"
      ? { behavior: "allow", updatedInput }
      : { behavior: "deny", message: "No." };
  return {
    type: "control_response",
    response: { subtype: "success", request_id: question.request_id, response },
  };
}

/** Drives `claude -p` over its streaming JSON input and output. */
export function openSession(context: RunContext, trial: Trial, modelUrl: string): Session {
  writeFirstRunState(context, trial);
  const startsSubagent = listReplies(trial).some((reply) => "subagent" in reply);
  const options = {
    cwd: join(context.project, trial.launchIn ?? "."),
    env: {
      ...scriptedModelEnvironment(modelUrl),
      // A background subagent would end its turn at an unpredictable time.
      ...(startsSubagent ? { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" } : {}),
    },
  };
  const start = (...more: string[]): CliProcess =>
    startCli(context, [...cliArguments(context, trial), ...more], options);
  let cli = start();
  let sessionId = "";

  async function prompt(content: string, person?: PromptStep["person"]): Promise<void> {
    cli.send({ type: "user", message: { role: "user", content } });
    const result = await cli.until((message) => {
      if (message.type === "control_request") cli.send(permissionResponse(message, person));
      return message.type === "result";
    });
    sessionId = stringAt(result, "session_id") ?? sessionId;
  }

  return {
    prompt,
    async change(change) {
      if (change === "compact" || change === "clear") {
        const before = sessionId;
        await prompt(`/${change}`);
        // A release that has no headless /clear says so and carries on in the same session.
        return change === "compact" || sessionId !== before;
      }
      await cli.end();
      cli = change === "resume" ? start("--resume", sessionId) : start();
      return true;
    },
    close: () => cli.kill(),
  };
}
