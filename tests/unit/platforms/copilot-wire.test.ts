import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { claudeCodeWire } from "../../../src/platforms/claude-code/wire.ts";
import { copilotCliWire } from "../../../src/platforms/copilot-cli/wire.ts";
import { asLines } from "../../support/other-transcripts.ts";
import { scratch } from "../../support/scratch.ts";

afterEach(() => vi.unstubAllEnvs());

/** A home in which the session `main` has made these calls. */
function withTranscript(calls = []) {
  const { home, write } = scratch();
  vi.stubEnv("COPILOT_HOME", home);
  const file = join(home, "session-state/main/events.jsonl");
  write(file, asLines(calls.map((data) => ({ type: "tool.execution_start", data }))));
  return file;
}

const toolIn = (session_id, tool_name) =>
  copilotCliWire.read("tool", { session_id, cwd: "/repo", tool_name, tool_input: {} }).call.tool;

test.each([
  ["my-mail-send", "my-mail", "send"],
  ["docs-get-library-docs", "docs", "get-library-docs"],
  ["my-mail-send", "my.mail", "send"],
])("the MCP tool %s of %s has the name that rules use", (toolName, mcpServerName, mcpToolName) => {
  withTranscript([{ toolName, mcpServerName, mcpToolName }]);
  const name = `mcp__${mcpServerName}__${mcpToolName}`;
  expect([toolIn("main", toolName), toolIn("a subagent", toolName)]).toEqual([name, name]);
});

test("an MCP tool that the transcript lacks is split at its last hyphen", () => {
  withTranscript();
  expect(toolIn("main", "mail-send_now")).toBe("mcp__mail__send_now");
  expect(toolIn("main", "my-mail-send_now")).toBe("mcp__my-mail__send_now");
});

test("a subagent's events belong to its session, and its prompt and stop are no turn", () => {
  const transcript_path = withTranscript();
  const read = (hook_event_name, fields) =>
    copilotCliWire.read("stop", { hook_event_name, ...fields });
  const subagent = { session_id: "helper", parent_agent_id: "main" };
  const inMain = { session: "main", transcript: transcript_path };
  expect(read("PreToolUse", subagent)).toMatchObject({ ...inMain, isSubagentTurn: false });
  expect(read("UserPromptSubmit", subagent)).toMatchObject({ ...inMain, isSubagentTurn: true });
  expect(read("Stop", { session_id: "helper", transcript_path }).isSubagentTurn).toBe(true);
  expect(read("Stop", { session_id: "main", transcript_path }).isSubagentTurn).toBe(false);
});

test("our own send-back is recognised when it comes back as a prompt", () => {
  const { reason } = JSON.parse(copilotCliWire.write("stop", { refuse: "The tests fail." }));
  expect(copilotCliWire.read("prompt", { prompt: reason }).sentBack).toBe(true);
  expect(copilotCliWire.read("prompt", { prompt: "The tests fail." }).sentBack).toBe(false);
});

test("a notice is a progress line in Copilot CLI, and a part of the one answer elsewhere", () => {
  const reply = { notice: "Mind this.", context: "The rules." };
  const lines = () =>
    copilotCliWire
      .write("prompt", reply)
      .split("\n")
      .map((line) => JSON.parse(line));
  vi.stubEnv("COPILOT_CLI", "1");
  expect(lines()).toEqual([
    { type: "progress", message: "Mind this." },
    { additionalContext: "The rules." },
  ]);
  vi.stubEnv("COPILOT_CLI", "");
  expect(lines()).toEqual([{ systemMessage: "Mind this.", additionalContext: "The rules." }]);
});

test("the version is that of the release in use, not of the program that started it", () => {
  const env = {
    COPILOT_CLI_BINARY_VERSION: "1.0.89",
    COPILOT_CLI_RESOLVED_DIST_DIR: "/cache/copilot/pkg/linux-x64/1.0.102",
  };
  expect(copilotCliWire.version(env)).toBe("1.0.102");
});

test("a Bash call is read in the system's own shell, by Claude Code's hook too", () => {
  const call = { tool_name: "Bash", tool_input: { command: "ri db" } };
  const dialect = (wire, more) => wire.read("tool", { ...call, ...more }).call.actions[0].dialect;
  const fromCopilot = { timestamp: "2026-01-01T00:00:00.000Z" };
  expect(dialect(copilotCliWire, fromCopilot)).toBe("system");
  expect(dialect(claudeCodeWire, fromCopilot)).toBe("system");
  expect(dialect(claudeCodeWire)).toBeUndefined();
});
