// A reply in each wire format, whole and as a stream. `cut` ends it at the output limit, `refused`
// makes its text a refusal, `finish` sets the finish reason, and `reasoning` comes before the text.

function halves(text) {
  const middle = Math.ceil(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)];
}

const openaiFinish = ({ cut, finish = cut ? "length" : "stop" }) => finish;

const openaiUsage = ({ usage }) =>
  usage && {
    prompt_tokens: usage.input,
    completion_tokens: usage.output,
    total_tokens: usage.total ?? usage.input + usage.output,
    completion_tokens_details: { reasoning_tokens: usage.thinking },
  };

const openai = {
  whole: (reply) => ({
    choices: [
      { message: { role: "assistant", content: reply.text }, finish_reason: openaiFinish(reply) },
    ],
    usage: openaiUsage(reply),
  }),
  events: (reply, request) => [
    { choices: [{ delta: { role: "assistant", reasoning_content: reply.reasoning } }] },
    ...halves(reply.text).map((text) => ({
      choices: [{ delta: { [reply.refused ? "refusal" : "content"]: text } }],
    })),
    { choices: [{ delta: {}, finish_reason: openaiFinish(reply) }] },
    ...(request.stream_options?.include_usage ? [{ choices: [], usage: openaiUsage(reply) }] : []),
  ],
};

const anthropicStop = ({ cut, refused, text }) =>
  refused
    ? { stop_reason: "refusal", stop_details: { type: "refusal", explanation: text } }
    : { stop_reason: cut ? "max_tokens" : "end_turn" };

const anthropicUsage = ({ usage: { input, output, thinking, cached = 0 } }) => ({
  input_tokens: input - cached,
  cache_read_input_tokens: cached,
  output_tokens: output,
  output_tokens_details: { thinking_tokens: thinking },
});

const anthropicBlock = (index, type, text) => [
  { type: "content_block_start", index, content_block: { type, [type]: "" } },
  ...halves(text).map((half) => ({
    type: "content_block_delta",
    index,
    delta: { type: `${type}_delta`, [type]: half },
  })),
  { type: "content_block_stop", index },
];

const anthropic = {
  whole: (reply) => ({
    type: "message",
    content: [{ type: "text", text: reply.text }],
    ...anthropicStop(reply),
    usage: anthropicUsage(reply),
  }),
  events: (reply) => [
    { type: "message_start", message: { id: "message", usage: anthropicUsage(reply) } },
    ...(reply.reasoning ? anthropicBlock(0, "thinking", reply.reasoning) : []),
    ...anthropicBlock(reply.reasoning ? 1 : 0, "text", reply.refused ? "Hello" : reply.text),
    { type: "message_delta", delta: anthropicStop(reply), usage: anthropicUsage(reply) },
    { type: "message_stop" },
  ],
};

export const WIRES = { "/v1/chat/completions": openai, "/v1/messages": anthropic };
