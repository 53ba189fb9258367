import { expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { judgeCall } from "../../../src/kinds/judge.ts";

export function rule(kind, params = {}, more = {}) {
  const lists = Object.entries(params).map(([key, value]) => [key, [value].flat()]);
  const base = { id: "1", text: "The rule.", line: 1, mode: "enforce" };
  return { ...base, kind, params: Object.fromEntries(lists), ...more };
}

/** A string is a shell command. Anything else is a file tool's action. */
export function toToolCall(action, cwd = "/project") {
  if (typeof action !== "string") return { tool: "File", input: action, cwd, actions: [action] };
  return { tool: "Bash", input: {}, cwd, actions: [{ type: "shell", command: action }] };
}

/** The outcome of one rule's verdict on an action, or "allow" if it gives none. */
export async function judgeOutcome(given, action, world = memoryWorld()) {
  const { verdicts } = await judgeCall([given], toToolCall(action, world.projectRoot), world);
  if (verdicts[0]?.reason.includes("could not be judged")) return verdicts[0].reason;
  return verdicts[0]?.outcome ?? "allow";
}

/** One command a line, with `⏎` for a line break inside it and `§` for a backtick. */
export function lines(text) {
  const source = text.raw[0].replaceAll("⏎", "\n\0").replaceAll("§", "`").replaceAll("$\\{", "${");
  return source
    .trim()
    .split(/\n(?!\0)/)
    .map((line) => line.trim().replaceAll("\0", ""));
}

/** One test for each action, under the outcome that it must get. */
export function testOutcomesIn(testWorld, testedRule, { refuse = [], allow = [], unknown = [] }) {
  for (const [outcome, actions] of Object.entries({ refuse, allow, unknown })) {
    test.each(actions)(`${outcome}: %j`, async (action) => {
      expect(await judgeOutcome(testedRule, action, testWorld)).toBe(outcome);
    });
  }
}
