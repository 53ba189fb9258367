// The mod bundles this file, so it imports nothing from Node.

import type { Action, ToolCall, ToolClass } from "../model/tool-call.ts";
import { readMcpCall } from "./mcp-file-tools.ts";

/** A tool's class, and the function that reads its input. That throws for an unexpected input. */
export type ToolReader = [ToolClass, (input: unknown) => Action[]];

/** Reads a call with its tool's reader. A tool that has none may be an MCP file tool. */
export function readToolCall(call: Omit<ToolCall, "actions">, reader?: ToolReader): ToolCall {
  if (!reader) return { ...call, ...readMcpCall(call) };
  const [toolClass, read] = reader;
  try {
    return { ...call, actions: read(call.input) };
  } catch (error) {
    const why = `the ${call.tool} call ${error instanceof Error ? error.message : error}`;
    return { ...call, actions: [], unreadable: { toolClass, why } };
  }
}
