import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { mergeCatalogues } from "../../src/feed/client/merge.ts";
import { parseFeedCatalogue } from "../../src/feed/client/readable.ts";
import { builtInCatalogue } from "../../src/model/built-in-catalogue.ts";
import { recipe } from "../support/catalogue.ts";
import { advisoryOn, gateCatalogue, gateRecipe } from "../support/feed.ts";
import { feedOperator } from "../support/feed-operator.ts";
import { loopbackServer } from "../support/loopback.ts";
import { startMailbox } from "../support/mailbox.ts";
import { CLI, scratch } from "../support/scratch.ts";
import { signedEvent, stripeMock } from "../support/stripe-mock.ts";

const POLICY =
  "1. Never force-push.\n   - kind: forbid-command\n   - command: `git push --force`\n";
const ON = ["--claude", "9.0.1"];

const inView = recipe(
  "in-view",
  {},
  {
    kinds: ["keep-in-view"],
    barrier: "expectation",
    config: { instructions: "@ABP.md" },
    results: {},
  },
);
const first = gateRecipe("first", { strips: { spellings: "fff" } });
const second = gateRecipe("second");

const { runtimeRevision } = builtInCatalogue().platforms[0];
const feedOf = (...recipes) => gateCatalogue([inView, ...recipes], { runtimeRevision });

// A connection kept open would go stale while a command runs.
const ask = (url, init = {}) =>
  fetch(url, { redirect: "manual", ...init, headers: { connection: "close", ...init.headers } });

function subscriberAndOperator() {
  const box = scratch({ "ABP.md": POLICY });
  const operator = feedOperator(box);
  const key = operator.publisher("keygen", "--out", operator.file("key.json"));
  operator.release(feedOf(first), { key });
  const resolved = () => JSON.parse(box.abp(["resolve", ...ON, "--json"]).stdout);
  const answer = () => resolved().targets[0].choices.find(({ rule }) => rule === "1");
  return { ...box, operator, key, resolved, answer };
}

/** Starts the server with a shop, against the stand-in for Stripe. */
async function startSelling(operator) {
  const stripe = await stripeMock(loopbackServer);
  const mailbox = await startMailbox();
  onTestFinished(mailbox.close);
  const server = await operator.start({
    ...stripe.environment,
    ...mailbox.environment,
    ABP_FEED_ORIGIN: "http://127.0.0.1",
  });
  async function buy(email) {
    const checkout = await ask(`${server.origin}/checkout`, { method: "POST" });
    const [cookie] = checkout.headers.get("set-cookie").split(";");
    const paid = stripe.pay(checkout.headers.get("location"), { email });
    async function collectKey() {
      const page = await ask(server.origin + paid.returnPath, { headers: { cookie } });
      return (await page.text()).match(/abp_[\w-]{43}/)?.[0];
    }
    return { ...paid, collectKey };
  }
  return { stripe, server, buy };
}

/** The installed hook's answer to a shell command. */
function hookAnswer({ read, run, project }, command) {
  const [hook] = JSON.parse(read(".claude/settings.json")).hooks.PreToolUse[0].hooks;
  const call = { session_id: "s", cwd: project, tool_name: "Bash", tool_input: { command } };
  const input = JSON.stringify({ hook_event_name: "PreToolUse", ...call });
  const { stdout, stderr } = run("sh", ["-c", hook.command], {
    input,
    env: { CLAUDE_PROJECT_DIR: project },
  });
  return stdout + stderr;
}

test("from checkout to cancellation: the feed changes answers, and a lapse changes no rule", async () => {
  const box = subscriberAndOperator();
  const { abp, operator, key, answer } = box;
  const { stripe, server, buy } = await startSelling(operator);
  async function deliverEvents() {
    for (const event of stripe.takeEvents()) {
      expect((await ask(`${server.origin}/stripe/webhook`, signedEvent(event))).status).toBe(200);
    }
  }

  const { subscription, collectKey } = await buy("buyer@example.com");
  await deliverEvents();
  const licence = await collectKey();

  const added = abp(["feed", "add", server.origin, "--key", key], {
    env: { ABP_FEED_TOKEN: licence },
  });
  expect([added.status, added.stderr]).toEqual([0, ""]);
  expect(box.resolved().source).toMatch(/^feed at 127.0.0.1:\d+ \(sequence 1, 2099-01-01\)/);
  expect(answer()).toMatchObject({ recipe: first.id, evidence: "tested", gaps: ["spellings"] });
  expect(abp(["install", ...ON, "--yes"]).status).toBe(0);
  const installed = () => [".abp/lock.json", ".claude/settings.json"].map(box.read);
  const atFirst = installed();

  operator.release(feedOf(first, second));
  expect(
    abp(["feed", "update"]).stdout.replace(/\d{4}-\d\d-\d\d/, "DAY"),
  ).toBe(`Took sequence 2, good until DAY.
  new          claude-code/second

Rule 1 (forbid-command) on claude-code 9.0.1
  was          claude-code/first (setting, tested; gaps: spellings)
  would be     claude-code/second (setting, tested)

Nothing was installed. \`abp-recipes install\` shows the diff and applies it.
`);
  expect([answer().recipe, installed()]).toEqual([second.id, atFirst]);

  const advisories = [advisoryOn("second", { withdraws: true, use: first.id })];
  operator.release(feedOf(first, second), { advisories });
  expect(JSON.parse(abp(["feed", "update", "--json"]).stdout)).toMatchObject({
    updated: true,
    news: { advisories },
    changes: [],
  });
  expect(answer()).toMatchObject({
    recipe: first.id,
    rejected: [{ recipe: second.id, reason: "withdrawn: It broke." }],
  });

  stripe.declineRenewal(subscription);
  await deliverEvents();
  expect(abp(["feed", "update"])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("A payment failed"),
  });

  stripe.cancel(subscription);
  await deliverEvents();
  const lapsed = abp(["feed", "update"]);
  expect(lapsed).toMatchObject({ status: 1, stderr: expect.stringContaining("has lapsed (402)") });
  expect(await server.stop("SIGTERM")).toBe(0);

  // Without the cache, the signed copy answers.
  rmSync(join(box.home, ".cache"), { recursive: true });

  const again = abp(["install", ...ON, "--yes"]);
  expect([again.status, installed()]).toEqual([0, atFirst]);
  expect(again.stdout + again.stderr).toContain("subscription has lapsed");
  expect(hookAnswer(box, "git push --force")).toContain("Refused by rule 1");
  expect(hookAnswer(box, "git push")).toBe("");

  const status = abp(["feed", "status", "--json"]);
  expect([status.status, JSON.parse(status.stdout).feed.lastCheck.refused]).toEqual([1, "lapsed"]);
  expect(server.log() + added.stdout + lapsed.stderr + status.stdout).not.toContain(licence);
});

test("with no Stripe account: keys by command, a new signing key, and feeds that must not weaken an install", async () => {
  const box = subscriberAndOperator();
  const { abp, operator, key, home } = box;
  const { origin } = await operator.start();
  const add = (licence) => abp(["feed", "add", origin, "--key", key], { input: `${licence}\n` });
  const causeOnUpdate = (env) =>
    JSON.parse(abp(["feed", "update", "--json"], { env }).stdout).refused?.cause;
  const subscriptionFile = join(home, ".config/abp-recipes/feed.json");

  expect(add("abp_wrong")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Nothing was stored."),
  });
  expect(add(operator.server("grant", "a team")).status).toBe(0);
  expect(statSync(subscriptionFile).mode & 0o777).toBe(0o600);
  expect(abp(["install", ...ON, "--yes"]).status).toBe(0);

  const rotated = operator.server("rotate", "a team");
  expect([causeOnUpdate(), causeOnUpdate({ ABP_FEED_TOKEN: rotated })]).toEqual([
    "unlicensed",
    undefined,
  ]);
  expect(add(rotated).status).toBe(0);

  const keyFile = operator.file("next-key.json");
  const nextKey = operator.publisher(
    "rotate",
    "--key-file",
    operator.file("key.json"),
    "--out",
    keyFile,
  );
  operator.release(feedOf(gateRecipe("first", { command: "{{moon}}" }), second), { keyFile });
  expect(abp(["feed", "update"]).stderr).toContain(nextKey);
  expect(abp(["resolve", ...ON]).stderr).toContain(
    "recipe claude-code/first needs a newer abp-recipes",
  );
  expect(abp(["install", ...ON, "--yes"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("would drop it"),
  });

  operator.server("revoke", "a team");
  expect([causeOnUpdate(), operator.server("list")]).toEqual([
    "unlicensed",
    expect.stringContaining("revoked"),
  ]);

  for (const lost of [".cache", ".local/state/abp-recipes/feed.jws"])
    rmSync(join(home, lost), { recursive: true });
  const damaged = expect.stringContaining("damaged");
  expect(abp(["resolve", "--kind", "forbid-command", ...ON]).stderr).toEqual(damaged);
  expect(abp(["install", ...ON, "--yes"])).toMatchObject({ status: 2, stderr: damaged });

  expect(JSON.parse(abp(["feed", "remove", "--json"]).stdout)).toEqual({
    schema: 1,
    removed: true,
  });
  expect(readdirSync(dirname(subscriptionFile))).toEqual([]);
  expect(box.resolved().source).toMatch(/^built-in catalogue/);
  expect(hookAnswer(box, "git push --force")).toContain("Refused by rule 1");
});

test("a server killed while it writes has lost no licence that it acknowledged", async () => {
  const { operator } = subscriberAndOperator();
  const { server, buy } = await startSelling(operator);
  const [addresses, keys] = [[], []];

  async function buyUntilKilled(_, buyer) {
    for (let count = 0; count < 30; count++) {
      const address = `buyer-${buyer}-${count}@example.com`;
      const { session, collectKey } = await buy(address);
      const event = { type: "checkout.session.completed", data: { object: session } };
      const hook = await ask(`${server.origin}/stripe/webhook`, signedEvent(event));
      if (hook.ok) addresses.push(address);
      keys.push(await collectKey());
      if (keys.length === 20) await server.stop("SIGKILL");
    }
  }
  const buyers = await Promise.allSettled(Array.from({ length: 8 }, buyUntilKilled));
  expect(buyers.map(({ status }) => status)).not.toContain("fulfilled");
  expect(keys.length).toBeGreaterThanOrEqual(20);

  // The server restarts from the backup, which also shows that the backup is complete.
  operator.server("backup", operator.file("backup.sqlite"));
  const listed = operator.server("list");
  for (const address of addresses) expect(listed).toContain(address);
  const { origin } = await operator.start({ ABP_FEED_DATABASE: operator.file("backup.sqlite") });
  for (const key of keys) {
    expect(
      (await ask(`${origin}/feed`, { headers: { authorization: `Bearer ${key}` } })).status,
    ).toBe(200);
  }
});

test("a server with Stripe and no mail starts, and says why it does not sell", async () => {
  const { operator } = subscriberAndOperator();
  const { environment } = await stripeMock(loopbackServer);
  const server = await operator.start({ ...environment, ABP_FEED_ORIGIN: "http://127.0.0.1" });
  expect(await server.stop("SIGTERM")).toBe(0);
  await expect.poll(server.log).toContain("Set ABP_FEED_CONTACT and ABP_FEED_SMTP_URL.");
});

test("a buyer's address names the licence that was kept, and not its duplicate", async () => {
  const { operator } = subscriberAndOperator();
  const { server, buy } = await startSelling(operator);
  for (const _ of [1, 2]) await (await buy("buyer@example.com")).collectKey();
  expect(operator.server("list")).toMatch(/\tpaid\t.*\n.*\tduplicate\t/);
  const headers = { authorization: `Bearer ${operator.server("rotate", "buyer@example.com")}` };
  expect((await ask(`${server.origin}/feed`, { headers })).status).toBe(200);
});

test("the package's own catalogue, taken as a feed, loses nothing", () => {
  const builtIn = builtInCatalogue();
  const { catalogue, skipped } = mergeCatalogues(
    builtIn,
    parseFeedCatalogue(builtIn, builtIn),
    null,
  );
  expect(skipped).toEqual([]);
  expect(new Set(catalogue.recipes)).toEqual(new Set(builtIn.recipes));
  expect({ ...catalogue, recipes: [] }).toEqual({ ...builtIn, recipes: [] });
});

test("bad input is exit 2, with what to do", () => {
  const { abp } = scratch();
  const key = "A".repeat(43);
  for (const [args, message] of [
    [["add", "ftp://127.0.0.1", "--key", key], "must use HTTPS"],
    [["add", "ftp://127.0.0.1"], "--key"],
    [["update"], "There is no feed. To subscribe: abp-recipes feed add URL --key PUBLIC_KEY"],
  ]) {
    expect(abp(["feed", ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect(abp(["feed", "status"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("There is no feed."),
  });
});

test("the CLI bundle holds neither the server nor the publisher", () => {
  const bundle = readdirSync(dirname(CLI), { recursive: true })
    .filter((name) => name.endsWith("js"))
    .map((name) => readFileSync(join(dirname(CLI), name), "utf8"))
    .join();
  const marks = ["ABP_FEED_TOKEN", "node:sqlite", "stripe-signature", "never overwritten"];
  expect(marks.filter((mark) => bundle.includes(mark))).toEqual(["ABP_FEED_TOKEN"]);
});
