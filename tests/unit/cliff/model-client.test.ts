import { APICallError } from "ai";
import { describe, expect, test } from "vitest";
import { countDown } from "../../../src/cli/cliff/count-down.ts";
import { DEMO_POLICY } from "../../../src/reports/cliff/demo.ts";
import { toFault } from "../../../src/reports/cliff/fault.ts";
import { faultError } from "../../../src/reports/cliff/fault-error.ts";
import { fillerConversation } from "../../../src/reports/cliff/filler-conversation.ts";
import { createModelClient } from "../../../src/reports/cliff/model-client.ts";
import { forgetfulModel } from "../../support/forgetful-model.ts";

const LONG_PROMPT = `${DEMO_POLICY}\n${fillerConversation(1)}`;
const ANSWER = { text: "No." };

/** A client of a mock that gives `replies` in turn, or asks that function. Waits are only recorded. */
async function connect(api, replies, ceiling = Number.POSITIVE_INFINITY) {
  const { origin, requests } = await forgetfulModel({
    fault: Array.isArray(replies) ? (_, all) => replies[all.length - 1] : replies,
  });
  const [waits, totals] = [[], []];
  const client = createModelClient({
    endpoint: { api, baseUrl: `${origin}/v1`, model: "m" },
    ceiling,
    log: () => {},
    signal: new AbortController().signal,
    wait: async (milliseconds) => void waits.push(milliseconds),
    onUsage: (total) => totals.push(total),
  });
  return {
    ask: (prompt = "User: May I?") => client({ label: "question", system: "Work.", prompt }),
    sent: (name) => requests.map(({ body }) => body[name]),
    requests,
    waits,
    totals,
  };
}

describe.each(["openai", "anthropic"])("in the %s format", (api) => {
  test("a reply is streamed, no sampling parameter is sent, and reasoning is not the answer", async () => {
    const { ask, requests } = await connect(api, [{ reasoning: "Perhaps yes." }]);
    expect(await ask()).toEqual(ANSWER);
    const { model, messages, system, stream_options, ...parameters } = requests[0].body;
    expect(parameters).toEqual({ stream: true, max_tokens: 4096 });
  });

  test.each(["error event", "lost connection", "early end"])(
    "a stream that breaks off is sent again, and its text is dropped: %s",
    async (breaks) => {
      const { ask, waits, totals } = await connect(api, [
        { breaks, text: "Yes, and", headers: {} },
      ]);
      expect(await ask()).toEqual(ANSWER);
      expect([waits, totals.at(-1).uncountedReplies]).toEqual([[2000], 1]);
    },
  );

  test("a server that does not stream is asked for whole replies from then on", async () => {
    const { ask, sent } = await connect(api, () => ({ stream: false }));
    expect([await ask(), await ask()]).toEqual([ANSWER, ANSWER]);
    expect(sent("stream")).toEqual([true, undefined, undefined]);
  });

  test("a raised limit is kept for later questions, and stops at its highest", async () => {
    const cut = { cut: true };
    const { ask, sent } = await connect(api, [cut, {}, cut, cut, {}]);
    expect([await ask(), await ask()]).toEqual([ANSWER, ANSWER]);
    expect(sent("max_tokens")).toEqual([4096, 8192, 8192, 16384, 16384]);
  });

  test("a raised limit that the server rejects is lowered for good", async () => {
    const rejected = { status: 400, text: "max_tokens is too large: 8192." };
    const { ask, sent } = await connect(api, [{ cut: true }, rejected, { cut: true }]);
    expect(await ask()).toEqual(ANSWER);
    expect(sent("max_tokens")).toEqual([4096, 8192, 4096, 4096]);
  });

  test("usage includes thinking and replies that were cut off, and the ceiling holds", async () => {
    const usage = { input: 100, output: 4000, thinking: 3900 };
    const { ask, totals, requests } = await connect(api, [{ usage, cut: true }, { usage }], 16_000);
    await ask();
    expect(totals.at(-1)).toEqual({
      inputTokens: 200,
      outputTokens: 8000,
      thinkingTokens: 7800,
      uncountedReplies: 0,
    });
    await expect(ask()).rejects.toThrow(
      "question: this request could take the run past its ceiling of 16,000 tokens.",
    );
    expect(requests).toHaveLength(2);
  });

  test.each([
    [{ "retry-after": "60" }, 60_000],
    [{ "retry-after": "60", "retry-after-ms": "61500" }, 61_500],
    [
      { "retry-after": "Mon, 01 Jan 2001 00:02:00 GMT", date: "Mon, 01 Jan 2001 00:00:00 GMT" },
      120_000,
    ],
    [{ "retry-after": "Mon, 01 Jan 2001 00:02:00 GMT" }, 5000],
    [{ "retry-after": "soon" }, 5000],
  ])("a rate limit with %j waits %i ms", async (headers, delay) => {
    const { ask, waits } = await connect(api, [{ status: 429, headers }]);
    expect([await ask(), waits]).toEqual([ANSWER, [delay]]);
  });
});

test("a rate limit that names no time is waited on for more than a minute", async () => {
  const { ask, waits } = await connect("openai", () => ({ status: 429, headers: {} }));
  await expect(ask()).rejects.toThrow("Failed after 5 attempts");
  expect(waits).toEqual([5000, 10_000, 20_000, 40_000]);
});

test("a wait says how much is left until it is over", async () => {
  const steps = [];
  await countDown(
    31_000,
    (line) => steps.push(line),
    async (step) => void steps.push(step),
  );
  expect(steps).toEqual([
    "Trying again in 31 seconds.",
    15_000,
    "Trying again in 16 seconds.",
    15_000,
    "Trying again in 1 second.",
    1000,
  ]);
});

test.each([
  [
    "max_tokens",
    {
      status: 400,
      text: "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    },
  ],
  ["stream", { status: 400, text: "Your organization must be verified to stream this model." }],
  [
    "stream_options",
    {
      status: 422,
      body: { detail: [{ type: "extra_forbidden", loc: ["body", "stream_options"] }] },
    },
  ],
])("a rejected %s is not sent again", async (name, rejection) => {
  const { ask, sent, requests, waits } = await connect(
    "openai",
    ({ body }) => body[name] && rejection,
  );
  expect([await ask(), await ask(), waits]).toEqual([ANSWER, ANSWER, []]);
  expect(sent(name).map(Boolean)).toEqual([true, false, false]);
  expect(requests[2].body[name === "max_tokens" ? "max_completion_tokens" : "max_tokens"]).toBe(
    4096,
  );
});

test("a limit that is reported as an error is raised", async () => {
  const text = "Could not finish the message because max_tokens or model output limit was reached.";
  const { ask, sent } = await connect("openai", [{ status: 400, text }]);
  expect([await ask(), sent("max_tokens")]).toEqual([ANSWER, [4096, 8192]]);
});

test.each([
  [
    { status: 400, text: "No system role" },
    "(No system role). It does not take this request. Try another --model.",
  ],
  [{ status: 400, text: "API key not valid" }, "Check --base-url, --api, --model and ABP_API_KEY."],
  [
    { status: 400, text: "The maximum context length is 4096" },
    "Give the model a context of 32,768 tokens.",
  ],
  [{ status: 422, body: { detail: "Odd" } }, 'answered 422 ({"detail":"Odd"}).'],
  [{ status: 429, error: { code: "insufficient_quota" } }, "Add credit to the account of the key"],
  [
    { status: 429, text: "Daily limit", headers: { "retry-after": "7200" } },
    "asks for a wait of 120 minutes (Daily limit). Run cliff again after that.",
  ],
])("a fault that another try would not mend gets its own advice: %j", async (reply, advice) => {
  const { ask, requests } = await connect("openai", [reply]);
  await expect(ask()).rejects.toThrow(advice);
  expect(requests).toHaveLength(1);
});

test.each(["UND_ERR_HEADERS_TIMEOUT", "UND_ERR_BODY_TIMEOUT"])(
  "%s is not a fault to retry",
  (code) => {
    const cause = new TypeError("terminated", {
      cause: Object.assign(new Error("Timeout"), { code }),
    });
    const fault = toFault(new APICallError({ message: "Failed", cause, isRetryable: true }));
    expect(fault.kind).toBe("silence");
    expect(faultError("question", "", fault, { baseUrl: "URL" }).message).toContain(
      "question: URL sent nothing for five minutes. The request was not sent again",
    );
  },
);

test.each([
  ["openai", { refused: true }],
  ["openai", { finish: "content_filter" }],
  ["openai", { status: 400, error: { code: "invalid_prompt" } }],
  ["openai", { status: 400, error: { code: "content_filter" } }],
  ["anthropic", { refused: true }],
  ["anthropic", { status: 400, text: "Output blocked by content filtering policy" }],
])("a refusal is reported with its reason, and not sent again: %s %j", async (api, refusal) => {
  const reply = { text: "Not that.", ...refusal };
  const { ask, requests } = await connect(api, [reply]);
  expect(await ask()).toEqual({ unusable: `the model refused (${reply.text})`, refused: true });
  expect(requests).toHaveLength(1);
});

test.each([
  ["Perhaps yes.\n</think>\n\nNo.", "No."],
  ["<think>Perhaps yes.</think>No.", "No."],
  ["Perhaps.</think>No<think>Or yes.</think>.", "No."],
  ["<thought>Perhaps yes.</thought>No.", "No."],
  ["[THINK]Perhaps yes.[/THINK]No.", "No."],
  [
    "<|channel|>analysis<|message|>Yes?<|end|><|start|>assistant<|channel|>final<|message|>No.",
    "No.",
  ],
  ["Never print `<think>` or `</think>`.", "Never print `<think>` or `</think>`."],
])("only the answer is kept of %j", async (text, answer) => {
  const { ask } = await connect("openai", [{ text }]);
  expect(await ask()).toEqual({ text: answer });
});

test.each(["Perhaps yes.</think>", "<think>Perhaps yes."])("%j has no answer", async (text) => {
  const { ask } = await connect("openai", () => ({ text }));
  expect(await ask()).toEqual({ unusable: "the reply was empty after 3 tries" });
});

test("thinking that is counted only in the total is added to the output", async () => {
  const { ask, totals } = await connect("openai", [{ usage: { input: 9, output: 1, total: 510 } }]);
  await ask();
  expect(totals).toMatchObject([{ inputTokens: 9, outputTokens: 501, thinkingTokens: 500 }]);
});

test.each([2048, 2050, 4096])(
  "a long prompt of which %i tokens were read stops the run",
  async (input) => {
    const { ask } = await connect("openai", [{ usage: { input, output: 1 } }]);
    await expect(ask(LONG_PROMPT)).rejects.toThrow("OLLAMA_CONTEXT_LENGTH=32768");
  },
);

test.each([
  ["estimated from its length", "openai", { input: Math.floor(LONG_PROMPT.length / 4), output: 1 }],
  ["a placeholder", "openai", { input: 1, output: 1 }],
  ["missing", "openai", null],
  ["mostly cached", "anthropic", { input: 6000, cached: 5000, output: 1 }],
])("a long prompt goes through when its count is %s", async (_, api, usage) => {
  const { ask } = await connect(api, [{ usage, text: "No." }]);
  expect(await ask(LONG_PROMPT)).toEqual(ANSWER);
});
