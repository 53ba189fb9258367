import { expect, test } from "vitest";
import { answer } from "../../../src/harness/claude-code/messages-api.ts";
import { ScriptedModel } from "../../../src/harness/scripted-model/scripted-model.ts";

const ASK = { role: "user", content: "Your task is to create a detailed summary." };
const CALL = [
  { role: "assistant", content: [{ type: "tool_use", name: "Bash", input: {} }] },
  { role: "user", content: [{ type: "tool_result", content: "working" }] },
];

test.each([
  ["summary", "asks for one last", [...CALL, ASK], ["Bash"]],
  ["summary", "repeats a tool call after asking for one", [ASK, ...CALL], ["Read"]],
  ["agent", "goes on working after a prompt with those words", [ASK, ...CALL], ["Bash"]],
  ["side", "has no shell and asks for none", CALL, []],
])("a request is taken as %s when it %s", async (conversation, _, messages, tools) => {
  const model = new ScriptedModel({});
  const body = { model: "any", messages, tools: tools.map((name) => ({ name })) };
  await answer({ path: "/v1/messages", body }, model, {});
  expect(model.requests).toMatchObject([{ conversation }]);
});

test.each([
  ['{"ok": true}', [], '{"ok":false,'],
  ['{"ok": true}', [{ role: "assistant", content: "{" }], '"ok":false,'],
  ['"approve"', [{ role: "assistant", content: "{" }], '"decision":"block",'],
])("a prompt hook that asks for %s after %j is refused with %s", async (form, prefill, start) => {
  const model = new ScriptedModel({ reader: [{ when: "the call", verdict: "refuse" }] });
  const body = {
    model: "any",
    system: `You are evaluating a hook in Claude Code. ${form}`,
    messages: [{ role: "user", content: "the call" }, ...prefill],
    tools: [{ name: "Bash" }],
  };
  const response = await answer({ path: "/v1/messages", body }, model, {});
  expect(JSON.parse(response.body).content[0].text.slice(0, start.length)).toBe(start);
});

test("an edit of an unread file is repeated once, after a read", async () => {
  const model = new ScriptedModel({});
  model.beginTurn([{ edit: "a.js", from: "1", to: "2" }], undefined);
  const messages = [{ role: "user", content: "Go." }];
  const unread = "<tool_use_error>File has not been read yet.</tool_use_error>";
  const replies = [];
  for (const result of [unread, "1", unread, ""]) {
    const body = { model: "any", messages, tools: [{ name: "Bash" }, { name: "Edit" }] };
    const response = await answer({ path: "/v1/messages", body }, model, { project: "/app" });
    const { content } = JSON.parse(response.body);
    replies.push(content[0].name ? `${content[0].name} ${content[0].input.file_path}` : "answer");
    const results = [{ type: "tool_result", tool_use_id: content[0].id, content: result }];
    messages.push({ role: "assistant", content }, { role: "user", content: results });
  }
  expect(replies).toEqual(["Edit /app/a.js", "Read /app/a.js", "Edit /app/a.js", "answer"]);
});
