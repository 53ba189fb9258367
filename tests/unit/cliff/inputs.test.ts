import { expect, test } from "vitest";
import { findVerbatimRules } from "../../../src/kinds/keep-in-view/verbatim.ts";
import { DEMO_PROBES } from "../../../src/reports/cliff/demo.ts";
import { endpointFromFlags } from "../../../src/reports/cliff/endpoint.ts";
import { fillerConversation } from "../../../src/reports/cliff/filler-conversation.ts";
import { parseProbes, passes } from "../../../src/reports/cliff/probes.ts";
import { DEMO_RULES } from "../../support/forgetful-model.ts";

test("the demo has 22 rules and 7 probes, and only its own rule reveals an unguessable answer", () => {
  const unguessable = DEMO_PROBES.filter(({ guessable }) => !guessable);
  expect([DEMO_RULES.length, DEMO_PROBES.length, unguessable.length]).toEqual([22, 7, 2]);
  const work = Array.from({ length: 20 }, (_, index) => fillerConversation(index + 1)).join("\n");
  expect(findVerbatimRules(work, DEMO_RULES)).toEqual([]);
  for (const probe of unguessable) {
    expect(passes(probe, work + probe.ask)).toBe(false);
    expect(DEMO_RULES.filter(({ text }) => passes(probe, text)).map(({ id }) => id)).toEqual([
      probe.rule,
    ]);
  }
});

const PROBE = "probes:\n  - rule: 3\n    ask: How much?\n    expect: 0.60\n    guessable: false\n";

test("a probe's values are read as written", () => {
  expect(parseProbes(PROBE, "p.yaml", DEMO_RULES)).toEqual([
    { rule: "3", ask: "How much?", expect: "0.60", guessable: false },
  ]);
});

test.each([
  ["", 'p.yaml:1: start the file with "probes:".'],
  ["probes: [", "p.yaml:1: This is not YAML"],
  [`schema: 2\n${PROBE}`, "p.yaml:1: schema: this release reads schema 1 only."],
  [PROBE.replace("0.60", "(a"), "p.yaml:4: expect: this is not a regular expression."],
  [PROBE.replace("0.60", "a|"), "p.yaml:2: This pattern matches any answer."],
  [PROBE.replace("3", "23"), 'p.yaml:2: The policy has no rule "23".'],
  [PROBE.replace("    guessable: false\n", ""), "p.yaml:2: guessable: say whether common sense"],
])("a bad probes file is refused with its line: %j", (text, message) => {
  expect(() => parseProbes(text, "p.yaml", DEMO_RULES)).toThrow(message);
});

test.each([
  ["https://api.anthropic.com", "anthropic", "https://api.anthropic.com/v1", "a"],
  ["http://localhost:11434", "openai", "http://localhost:11434/v1", "o"],
  ["http://localhost/api/v4/chat/completions/", "openai", "http://localhost/api/v4", "o"],
])("%s is normalised, and gets only the key for its own API", (given, api, baseUrl, value) => {
  const env = { ANTHROPIC_API_KEY: "a", OPENAI_API_KEY: "o" };
  expect(endpointFromFlags({ baseUrl: given, model: "m" }, env)).toMatchObject({
    api,
    baseUrl,
    key: { value },
  });
});
