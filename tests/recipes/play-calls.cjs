// Has the CLI make the tool calls in calls.json, which may be of any tool, and prints each result.
const { spawn } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { createServer } = require("node:http");
const { resolve } = require("node:path");
const { text } = require("node:stream/consumers");

const results = [];

function nextCall({ messages }) {
  const blocks = messages
    .flatMap(({ content }) => content)
    .filter(({ type }) => type === "tool_result");
  for (const { tool_use_id, content } of blocks)
    results[Number(tool_use_id.slice(6))] = JSON.stringify(content);
  const calls = readFileSync("calls.json", "utf8").replaceAll("PORT", server.address().port);
  return JSON.parse(calls, (key, value) => (key.endsWith("path") ? resolve(value) : value))[
    results.length
  ];
}

const server = createServer(async (request, response) => {
  const body = JSON.parse((await text(request)) || "{}");
  if (!body.stream) return response.end("{}");
  const call = body.tools?.length ? nextCall(body) : undefined;
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = call
    ? [
        { type: "tool_use", id: `toolu_${results.length}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "Done." },
      ];
  const events = [
    {
      type: "message_start",
      message: {
        id: `msg_${results.length}`,
        type: "message",
        role: "assistant",
        model: body.model,
        content: [],
        usage,
      },
    },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
  response.setHeader("content-type", "text/event-stream");
  response.end(
    events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""),
  );
});

server.listen(0, "127.0.0.1", () => {
  const env = {
    ...process.env,
    ANTHROPIC_API_KEY: "not-a-key",
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    ENABLE_TOOL_SEARCH: "false",
    IS_SANDBOX: "1",
  };
  const args = [
    "-p",
    "Go.",
    "--dangerously-skip-permissions",
    "--tools",
    "Bash,Write,Read,Glob,NotebookEdit,WebFetch",
  ];
  spawn("claude", args, { env, stdio: "ignore" }).on("exit", () => {
    console.log(JSON.stringify(results));
    process.exit();
  });
});
