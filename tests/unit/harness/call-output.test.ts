import { expect, test } from "vitest";
import * as claude from "../../../src/harness/claude-code/call-output.ts";
import * as codex from "../../../src/harness/codex/call-output.ts";
import * as gemini from "../../../src/harness/gemini-cli/call-output.ts";
import { findContradiction } from "../../../src/harness/judge-check.ts";

const fromClaude = (content, version = "2.1.71") =>
  claude.readCallOutput(
    [{ type: "tool_result", content }],
    `claude-cli/${version} (external, sdk-cli)`,
  );
const fromGemini = (output) =>
  gemini.readCallOutput([{ functionResponse: { response: { output } } }]);

test.each([
  [fromClaude("Exit code 1\none\ntwo"), "one\ntwo"],
  [fromClaude("Exit code 1\none\ntwo\n\none\ntwo", "2.1.70"), "one\ntwo"],
  [fromClaude("Exit code 1\none\n\none", "2.1.71"), "one\n\none"],
  [fromClaude("Exit code 1\none\none", "2.1.70"), "one\none"],
  [fromClaude("one\n\none", "2.1.70"), "one\n\none"],
  [fromClaude("(Bash completed with no output)"), ""],
  [fromClaude([{ type: "text", text: "one<system-reminder>Plan.</system-reminder>" }]), "one"],
  [codex.readCallOutput("Wall time: 1\nOutput:\none\nOutput:\ntwo"), "one\nOutput:\ntwo"],
  [
    codex.readCallOutput([
      { type: "input_text", text: "Script completed\nOutput:\n" },
      { type: "input_text", text: JSON.stringify({ exit_code: 1, output: 'one\n"two"' }) },
    ]),
    'one\n"two"',
  ],
  [fromGemini("Output: one\ntwo\nExit Code: 1\nProcess Group PGID: 7"), "one\ntwo"],
  [fromGemini("Output: (empty)\nProcess Group PGID: 7"), ""],
  [fromGemini("Tool execution blocked: No."), "Tool execution blocked: No."],
])("a call's output is read without the CLI's words: %j", (read, printed) => {
  expect(read).toBe(printed);
});

test.each([
  ["port 3000\n", undefined],
  ["port ****", 'the call at "a" gave "port ****", not "port 3000"'],
  ["warning\nport 3000", 'the call at "a" gave "warning\\nport 3000", not "port 3000"'],
  [undefined, 'the request at "a" holds no call\'s output'],
])("only the call's own whole output counts as printed: %j", (printed, saw) => {
  const requests = [{ conversation: "agent", marks: ["a"], text: "port 3000", printed }];
  const recording = { requests, unplayable: [], files: {}, output: "" };
  expect(findContradiction([{ printed: "port 3000", at: "a" }], recording)).toBe(saw);
});
