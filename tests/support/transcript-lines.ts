import { randomUUID } from "node:crypto";

const line = (fields) =>
  `${JSON.stringify({ isSidechain: false, ...fields, uuid: randomUUID(), timestamp: "2026-01-02T03:04:05.000Z", sessionId: "s" })}\n`;
const user = (content, fields = {}) =>
  line({ type: "user", message: { role: "user", content }, ...fields });
const assistant = (block, tokens) =>
  line({
    type: "assistant",
    cwd: "/project",
    message: {
      role: "assistant",
      content: [block],
      usage: { input_tokens: tokens - 35, cache_read_input_tokens: 30, output_tokens: 5 },
    },
  });

/** Lines in the shapes that Claude Code 2.1 writes. */
export const lines = {
  user,
  prompt: (text = "Go on.", fields = {}) => user(text, { version: "2.1.358", ...fields }),
  answer: (text = "Done.", tokens = 1200) => assistant({ type: "text", text }, tokens),
  call: (id, name, input) => assistant({ type: "tool_use", id, name, input }, 1200),
  result: (id, content, failed = false) =>
    user([{ tool_use_id: id, type: "tool_result", content, is_error: failed }]),
  hook: (texts, hookEvent = "SessionStart") =>
    line({
      type: "attachment",
      attachment: { type: "hook_additional_context", content: [texts].flat(), hookEvent },
    }),
  sentBack: (reason) => user(`Stop hook feedback:\n${reason}`, { isMeta: true }),
  compaction: (compactMetadata = { trigger: "auto", preTokens: 789144, postTokens: 12092 }) =>
    line({ type: "system", subtype: "compact_boundary", compactMetadata }) +
    user("The gist.", { isCompactSummary: true }),
  cost: (totalCostUSD) => `${JSON.stringify({ type: "cost-state", totalCostUSD })}\n`,
};
