import { expect, test } from "vitest";
import { refuseInsteadOfAsking } from "../../../src/model/hook-exchange.ts";
import { claudeCodeWire } from "../../../src/platforms/claude-code/wire.ts";

test.each([
  [{ CLAUDE_CODE_ENTRYPOINT: "sdk-cli" }, true],
  [{ CLAUDE_CODE_ENTRYPOINT: "cli" }, false],
  [{ CLAUDE_CODE_ENTRYPOINT: "sdk-cli", AI_AGENT: "claude-code_2-1-358_harness" }, false],
])("only an old headless Claude Code drops a hook's question: %j", (env, drops) => {
  expect(claudeCodeWire.dropsQuestions?.(env)).toBe(drops);
});

test("a question that would be dropped becomes a refusal, and other replies stay", () => {
  expect(refuseInsteadOfAsking({ ask: "Approval is needed." })).toEqual({
    refuse:
      "Approval is needed.\nThis CLI cannot put the question to a person, so ask them to run it themselves.",
  });
  expect(refuseInsteadOfAsking({ notice: "Note." })).toEqual({ notice: "Note." });
});
