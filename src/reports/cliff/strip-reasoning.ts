const TAGS = "think|thinking|thought|reasoning|seed:think";
// A marker that follows a backtick is quoted by the answer, as in a rule about such tags.
const OPENING = String.raw`(?<!\`)(?:<(?:${TAGS})>|\[THINK\]|<\|channel\|>analysis)`;
const CLOSING = String.raw`(?<!\`)(?:</(?:${TAGS})>|\[/THINK\]|<\|channel\|>final<\|message\|>)`;

const BLOCK = new RegExp(`${OPENING}.*?${CLOSING}`, "gs");
const UNOPENED_BLOCK = new RegExp(`^.*?${CLOSING}`, "s");
const UNCLOSED_BLOCK = new RegExp(String.raw`^\s*${OPENING}.*`, "s");

/**
 * A reply without the reasoning that some servers leave in its text. Many chat templates put the
 * opening tag in the prompt, so the reply has only the closing one. The library's
 * `extractReasoningMiddleware` handles that only if it is told beforehand which models do so.
 */
export function stripReasoning(reply: string): string {
  return reply.replace(BLOCK, "").replace(UNOPENED_BLOCK, "").replace(UNCLOSED_BLOCK, "").trim();
}
