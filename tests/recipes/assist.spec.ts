import { expect } from "@playwright/test";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { byHand } from "./by-hand.ts";
import { test } from "./fixtures.ts";

const newest = findPlatform(compileCatalogue(), "claude-code").measured.at(-1);
const ANSWER = JSON.stringify({
  rules: [
    {
      quote: "Tags are for the release bot.",
      text: "Do not make tags.",
      kind: "forbid-command",
      keys: { command: ["git tag"], blocks: ["git tag a"], allows: ["git status"] },
    },
  ],
});

/** A model that gives one fixed answer, so this proves the wiring and not a model's judgement. */
const MODEL = `
const events = [
  { type: "message_start", message: { id: "m", type: "message", role: "assistant", content: [], usage: { input_tokens: 1, output_tokens: 1 } } },
  { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: ${JSON.stringify(ANSWER)} } },
  { type: "content_block_stop", index: 0 },
  { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } },
  { type: "message_stop" },
];
const server = require("node:http").createServer(async (request, response) => {
  const body = await require("node:stream/consumers").text(request);
  if (body.includes("<instructions>")) require("node:fs").writeFileSync("../request.json", body);
  response.setHeader("content-type", "text/event-stream");
  response.end(events.map((event) => "event: " + event.type + "\\ndata: " + JSON.stringify(event) + "\\n\\n").join(""));
});
server.listen(0, "127.0.0.1", () => {
  const env = { ...process.env, ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: "http://127.0.0.1:" + server.address().port };
  const args = ["init", "--from", "NOTES.md", "--assist", "--policy", "../drafted.md"];
  require("node:child_process").spawn("abp-recipes", args, { env, stdio: "inherit" }).on("exit", process.exit);
});`;

test("init --assist has the real CLI draft the rules, with no tools", async ({ labOn }) => {
  const project = {
    policy: "- Be brief.\n",
    files: { "NOTES.md": "Tags are for the release bot.\n", "model.cjs": MODEL },
  };
  const lab = await labOn("claude-code", newest);
  const watch = ["../drafted.md", "../request.json"];
  const { files, output } = await byHand(lab, "assist", project, "node model.cjs", watch);
  expect(files["../drafted.md"], output).toContain("command: `git tag`");
  expect(JSON.parse(files["../request.json"]).tools ?? []).toEqual([]);
});
