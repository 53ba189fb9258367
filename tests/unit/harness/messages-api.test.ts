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
