import { SEND_BACK_MARK } from "../../src/platforms/send-back.ts";

// Each session: a prompt with a hook's line, a refused and a failed command, a send-back, a
// compaction and one more prompt, in the shapes that the real releases write.

export const HOOK_TEXT = "[ABP policy ABP.md #a0d6d2] In force. <1>";
export const SEND_BACK = "Run a && b <now>.";
const SUMMARY = "<state_snapshot>All is well.</state_snapshot>";

export const asLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

/** `older` is the format of 0.144.0, and the other that of 0.177.3. */
export function codexSession(cwd, { older = false, source = "cli" } = {}) {
  const item = (payload) => ({ type: "response_item", payload });
  const event = (payload) => ({ type: "event_msg", payload });
  const message = (role, text) => item({ type: "message", role, content: [{ text }] });
  const prompt = (text) => [
    message("user", text),
    older
      ? event({ type: "user_message", message: text })
      : event({ type: "item_completed", item: { type: "UserMessage", content: [{ text }] } }),
  ];
  const shell = (call_id, cmd, output) => [
    item({ type: "function_call", name: "exec_command", call_id, arguments: `{"cmd":"${cmd}"}` }),
    item({ type: "function_call_output", call_id, output }),
  ];
  return [
    { type: "session_meta", payload: { id: "s", cwd, source, cli_version: "0.177.3" } },
    message("user", "<environment_context></environment_context>"),
    ...prompt("One."),
    message("developer", HOOK_TEXT),
    ...shell("a", "git push -f", "Command blocked by PreToolUse hook: Refused"),
    ...shell("b", "false", "Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code 1\n"),
    message("assistant", "Done."),
    message(
      "user",
      '<hook_prompt hook_run_id="stop:1">Run a &amp;&amp; b &lt;now&gt;.</hook_prompt>',
    ),
    { type: "compacted", payload: { message: SUMMARY, replacement_history: [] } },
    ...prompt("Two."),
  ];
}

/** `older` is the format of 0.47.0, and the other that of 0.72.0. */
export function geminiSession(cwd, { older = false } = {}) {
  const timestamp = "2026-01-01T00:00:00.000Z";
  const user = (id, ...texts) => ({
    id,
    timestamp,
    type: "user",
    content: texts.map((text) => ({ text })),
  });
  const hooked = `<hook_context>${HOOK_TEXT.replace("<1>", "&lt;1&gt;")}</hook_context>`;
  const model = (id, content, more) => ({ id, type: "gemini", content, model: "m", ...more });
  const shell = (id, command, status, response) => {
    const call = { id, name: "run_shell_command", args: { command }, status };
    const toolCalls = [{ ...call, result: [{ functionResponse: { response } }] }];
    return [model(id, ""), model(id, "", { toolCalls }), model(id, "", { toolCalls })];
  };
  const preamble = user("0", `<session_context>\n- **Workspace Directories:**\n  - ${cwd}\n`);
  const spared = [
    user("summary", SUMMARY),
    { id: "thanks", type: "gemini", content: [{ text: "Got it." }] },
    user("copy", "One.", hooked),
  ];
  const history = (lastUpdated) => ({ $set: { messages: [preamble, ...spared], lastUpdated } });
  return [
    { sessionId: "s", projectHash: "0" },
    older ? { $set: { messages: [preamble] } } : preamble,
    { ...user("1", "One.", hooked), displayContent: [{ text: "One." }] },
    ...shell("a", "git push -f", "error", { error: "Tool execution blocked: Refused" }),
    ...shell("b", "false", "success", { output: "Output: (empty)\nExit Code: 1" }),
    model("2", "Done."),
    user("3", `${SEND_BACK_MARK}${SEND_BACK}`),
    // The second history is a resume's.
    ...(older ? [history(timestamp), history("2026-01-02")] : [...spared, { $patch: {} }]),
    user("4", "Two."),
  ];
}

export function copilotSession(cwd) {
  const line = (type, data, more) => ({ type, data, ...more });
  const shell = (toolCallId, command, outcome, more) => [
    line("assistant.message", { content: "", toolRequests: [{ toolCallId }] }, more),
    line("tool.execution_start", { toolCallId, toolName: "bash", arguments: { command } }, more),
    line("tool.execution_complete", { toolCallId, ...outcome }, more),
  ];
  const exited = (code) => ({
    success: true,
    result: { content: `\n<shellId: 0 completed with exit code ${code}>` },
  });
  const error = { message: "Denied by preToolUse hook: Refused", code: "denied" };
  const output = { additionalContext: HOOK_TEXT };
  const inSubagent = { agentId: "helper" };
  return [
    line("session.start", { sessionId: "s", copilotVersion: "1.0.102", context: { cwd } }),
    line("hook.end", { hookType: "userPromptSubmitted", output }),
    line("user.message", { content: "One." }),
    ...shell("a", "git push -f", { success: false, error }),
    ...shell("b", "false", exited(1)),
    line("user.message", { content: "A task.", source: "agent-s" }, inSubagent),
    ...shell("c", "true", exited(0), inSubagent),
    line("user.message", { content: "A skill's text.", source: "skill-pdf" }),
    line("assistant.message", { content: "Done.", toolRequests: [] }),
    line("user.message", { content: `${SEND_BACK_MARK}${SEND_BACK}` }),
    line("session.compaction_complete", { success: false }),
    line("session.compaction_complete", { success: true, summaryContent: SUMMARY }),
    line("user.message", { content: "Two." }),
  ];
}
