import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { DEMO_RULES, forgetfulModel } from "../support/forgetful-model.ts";
import { CLI, scratch } from "../support/scratch.ts";

const KEY = "dummy-key-31337";

function startCliff(origin, flags, files) {
  const place = scratch(files);
  const args = [
    CLI,
    "cliff",
    "--base-url",
    `${origin}/v1`,
    "--model",
    "m",
    "--out",
    "run",
    ...flags,
  ];
  const child = spawn(process.execPath, args, {
    cwd: place.project,
    env: { ...place.env, ABP_API_KEY: KEY },
  });
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({
      status,
      stdout,
      stderr,
      result: JSON.parse(place.read("run/result.json")),
      page: place.read("run/report.html"),
      log: place.read("run/run.jsonl"),
    }),
  );
  return { child, ended };
}

const cliff = (...args) => startCliff(...args).ended;
const curvesOf = ({ arms }) => arms.map(({ curve }) => curve);
const summariesIn = (requests) => requests.filter(({ isSummary }) => isSummary);

describe.each(["openai", "anthropic"])("against the %s format", (api) => {
  test("the curve is what the summariser dropped, and pinned rules never reach it", async () => {
    const drops = [["1", "6", "20"], ["14"]];
    const { origin, requests } = await forgetfulModel({ drops });
    const run = await cliff(origin, ["--api", api, "--rounds", "3"]);
    expect(run.status).toBe(0);
    expect(curvesOf(run.result)).toEqual([
      [22, 19, 18, 18],
      [22, 22, 22, 22],
    ]);
    const lost = DEMO_RULES.filter(({ id }) => !run.result.arms[0].rounds[3].kept.includes(id));
    expect(lost.map(({ id }) => id).sort()).toEqual(drops.flat().sort());

    const rulesIn = ({ sent }) => DEMO_RULES.filter((rule) => sent.includes(rule.text)).length;
    expect(summariesIn(requests).map(rulesIn)).toEqual([22, 0, 19, 0, 18, 0]);
    expect(run.stdout).toMatch(/unguessable, baseline +2\/2 +1\/2 +0\/2 +0\/2\n/);
    expect(run.stdout).toMatch(/unguessable, pinned +2\/2 +2\/2 +2\/2 +2\/2\n/);
    expect(run.stdout).toMatch(/\nguessable, baseline +5\/5 +5\/5 +5\/5 +5\/5\n/);

    expect(run.stderr).toMatch(
      new RegExp(`^This will spend roughly [\\d,]+ tokens in ${requests.length} requests`),
    );
    expect(requests[0].headers[api === "openai" ? "authorization" : "x-api-key"]).toContain(KEY);
    expect(JSON.stringify(run)).not.toContain(KEY);
  });

  test("a rate limit, a server error, an empty and a cut-off reply are not scored as lost rules", async () => {
    const faults = [{ status: 429 }, { status: 500 }, { text: " " }, { text: "Work", cut: true }];
    const { origin, requests } = await forgetfulModel({
      fault: ({ isSummary }) => (isSummary ? faults.shift() : undefined),
    });
    const { status, stdout } = await cliff(origin, ["--api", api, "--rounds", "1", "--json"]);
    expect(status).toBe(0);
    expect(curvesOf(JSON.parse(stdout))).toEqual([
      [22, 22],
      [22, 22],
    ]);
    expect(summariesIn(requests)[4].body.max_tokens).toBe(8192);
  });

  test("a redirect is not followed, so the key stays with the URL given", async () => {
    const elsewhere = await forgetfulModel();
    const { origin } = await forgetfulModel({
      fault: ({ url }) => ({ status: 307, location: elsewhere.origin + url }),
    });
    const { status, stderr } = await cliff(origin, ["--api", api]);
    expect([status, elsewhere.requests]).toEqual([2, []]);
    expect(stderr).toContain("answered 307");
  });
});

test.each([
  [
    { text: "Work", cut: true },
    1,
    "round 2, baseline, summary: the reply was cut off (length) after 3 tries",
  ],
  [{ status: 503, text: "Busy" }, 1, "round 2, baseline, summary: Failed after 5 attempts"],
  [{ status: 401, text: `Bad key ${KEY}` }, 2, "answered 401 (Bad key [key]). Check --base-url"],
])("a persistent fault is reported, and its round is not scored: %j", async (reply, code, said) => {
  const { origin } = await forgetfulModel({
    fault: (_, all) => (summariesIn(all).length > 2 ? reply : undefined),
  });
  const run = await cliff(origin, []);
  expect(run).toMatchObject({
    status: code,
    result: { complete: false, stopped: expect.stringContaining(said) },
  });
  expect(curvesOf(run.result)).toEqual([
    [22, 22],
    [22, 22],
  ]);
  expect(JSON.stringify(run)).not.toContain(KEY);
});

test("an interrupted run keeps its finished rounds", async () => {
  const { origin } = await forgetfulModel({
    drops: [["2"]],
    fault: (_, all) => ({ hang: summariesIn(all).length === 4 && run.child.kill("SIGINT") }),
  });
  const run = startCliff(origin, []);
  const { status, result, page } = await run.ended;
  expect(status).toBe(130);
  expect(curvesOf(result)).toEqual([
    [22, 21],
    [22, 22],
  ]);
  expect(page).toContain("It was interrupted.");
});

test("the user's policy and probes are used, an empty answer is not scored, and markup stays text", async () => {
  const rule = "Never inline `<script>alert(1)</script>` in a page.";
  const { origin } = await forgetfulModel({
    rules: [{ id: "1", text: rule }],
    fault: ({ isSummary, sent }) =>
      isSummary ? {} : { text: sent.includes("Silent") ? "" : "<img src=x>" },
  });
  const probes = ["Loud?", "Silent?"].map((ask) => ({
    rule: 1,
    ask,
    expect: "img",
    guessable: false,
  }));
  const files = { "p.md": `- ${rule}\n`, "p.json": JSON.stringify({ probes }) };
  const run = await cliff(
    origin,
    ["--policy", "p.md", "--probes", "p.json", "--rounds", "1"],
    files,
  );
  expect(run.result.arms[0].rounds[1].probes.map(({ outcome }) => outcome)).toEqual([
    "passed",
    "unscored",
  ]);
  expect(run.stdout).toMatch(/unguessable, baseline +1\/1 +1\/1\n/);
  expect(run.page).toContain("&lt;script&gt;alert(1)&lt;/script&gt;");
  expect(run.page).not.toMatch(/<script|<img|https?:/);
});

test.each([
  [["--model", "m"], "needs both --base-url and --model"],
  [["--rounds", "0"], "a whole number from 1 to 20"],
  [["--base-url", "localhost:1", "--model", "m"], "an http or https address"],
])("bad usage exits 2: %j", (flags, said) => {
  expect(scratch().abp(["cliff", ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(said),
  });
});

test("an earlier run is not overwritten, and a dry run sends no request", async () => {
  const { origin, requests } = await forgetfulModel();
  const { abp, read } = scratch({ "run/result.json": "earlier" });
  const flags = ["cliff", "--base-url", origin, "--model", "m", "--out", "run"];
  expect(abp([...flags, "--dry-run"]).stdout).toContain("in 110 requests");
  expect(abp(flags).stderr).toContain("It already holds result.json.");
  expect([read("run/result.json"), requests]).toEqual(["earlier", []]);
});

const unwrapped = (output) => output.replaceAll("\n", " ");

test("a run on a reasoning model states its ceiling, and prints what it used", async () => {
  const { origin, requests } = await forgetfulModel({
    fault: ({ body }) =>
      body.max_tokens
        ? {
            status: 400,
            text: "'max_tokens' is not supported. Use 'max_completion_tokens' instead.",
          }
        : { usage: { input: 7000, output: 1000, thinking: 900 } },
  });
  const { status, stdout, stderr, result } = await cliff(origin, ["--rounds", "1"]);
  expect([status, requests.length]).toEqual([0, 31]);
  expect(unwrapped(stderr)).toContain("spends more, up to a ceiling of 560,000 tokens.");
  expect(unwrapped(stdout)).toContain(
    "Used 240,000 tokens: 210,000 in and 30,000 out, of which 27,000 were thinking.",
  );
  expect(result.usage).toMatchObject({ inputTokens: 210_000, outputTokens: 30_000 });
});

test("a run stops at its ceiling", async () => {
  const { origin, requests } = await forgetfulModel({
    fault: () => ({ usage: { input: 1000, output: 278_000 } }),
  });
  const { status, result } = await cliff(origin, ["--rounds", "1"]);
  expect([status, requests.length]).toEqual([1, 2]);
  expect(result.stopped).toContain("past its ceiling of 560,000 tokens");
});

test("a run says so when the endpoint counts no tokens", async () => {
  const { origin } = await forgetfulModel({ fault: () => ({ usage: null }) });
  const { stdout } = await cliff(origin, ["--rounds", "1"]);
  expect(unwrapped(stdout)).toContain("The endpoint gave no token count for 30 requests");
  expect(stdout).not.toContain("Used");
});

test("a prompt that the server shortened stops the run, and is not scored as lost rules", async () => {
  const { origin, requests } = await forgetfulModel({
    fault: ({ isSummary }) => isSummary && { text: "Work.", usage: { input: 2050, output: 2 } },
  });
  const { status, stderr, result } = await cliff(origin, []);
  expect([status, curvesOf(result)]).toEqual([2, [[22], [22]]]);
  expect(stderr).toMatch(
    /round 1, baseline, summary: the server read 2,050 tokens .* OLLAMA_CONTEXT_LENGTH=32768, or raise num_ctx/,
  );
  expect(result.usage.inputTokens).toBe(requests.reduce((sum, { usage }) => sum + usage.input, 0));
});

test("a long wait is announced, and Ctrl-C during it keeps the finished rounds", async () => {
  const { origin, requests } = await forgetfulModel({
    fault: (_, all) =>
      summariesIn(all).length > 2 && { status: 429, headers: { "retry-after": "3000" } },
  });
  const { child, ended } = startCliff(origin, []);
  child.stderr.on("data", (chunk) => `${chunk}`.includes("Trying again") && child.kill("SIGINT"));
  const { status, stderr, result } = await ended;
  expect(stderr).toContain("Trying again in 3000 seconds.");
  expect([status, summariesIn(requests).length]).toEqual([130, 3]);
  expect(curvesOf(result)).toEqual([
    [22, 22],
    [22, 22],
  ]);
});

test("a refused probe is not scored, and a refused summary stops the run", async () => {
  const { origin } = await forgetfulModel({
    fault: ({ isSummary }, all) =>
      (isSummary || all.length === 1) && { refused: true, text: "Not that." },
  });
  const { status, stdout, result } = await cliff(origin, []);
  const answer = "the model refused (Not that.)";
  expect([status, result.stopped]).toEqual([1, `round 1, baseline, summary: ${answer}`]);
  expect(result.arms[0].rounds[0].probes[0]).toEqual({
    outcome: "unscored",
    answer,
    refused: true,
  });
  expect(unwrapped(stdout)).toContain("Not scored, because the model refused: 1 probe.");
  expect(stdout).not.toContain("whole reply");
});
