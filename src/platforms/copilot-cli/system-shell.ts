import type { ToolCall } from "../../model/tool-call.ts";

/** Copilot CLI calls its shell tool `Bash` on Windows too, where it is PowerShell. */
export function withSystemShell(call: ToolCall): ToolCall {
  const actions = call.actions.map((action) =>
    action.type === "shell" ? { ...action, dialect: action.dialect ?? "system" } : action,
  );
  return { ...call, actions };
}
