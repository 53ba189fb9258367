// The feed's 304 beside a bare Hono route. It needs Node 24, so cases/feed-server.ts starts it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { inTransaction, openDatabase } from "../src/feed-service/server/database.ts";
import { createLicenceStore } from "../src/feed-service/server/licences.ts";
import { putRelease } from "../src/feed-service/server/release.ts";
import { print } from "../src/system/output.ts";
import { packageFile } from "../src/system/package-files.ts";
import type { Figure } from "./compare.ts";
import { type Load, sendLoad } from "./loopback-load.ts";
import { signedCatalogue } from "./signed-catalogue.ts";

const LICENCES = 100_000;
const ROUNDS = 10;
const LEAST_RATIO = 0.5;

const BARE_SERVER = `
  import { serve } from "@hono/node-server";
  import { Hono } from "hono";
  const app = new Hono().get("/feed", (context) => context.body(null, 304));
  serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, (at) => console.log(JSON.stringify(at)));
`;

/** Fills a database, and gives one conditional request for each of its licences. */
async function prepare(file: string): Promise<string[]> {
  const database = openDatabase(file);
  const { signed, key } = await signedCatalogue();
  const { digest } = await putRelease(database, signed, { key, now: new Date() });
  const licences = createLicenceStore(database);
  const keys = inTransaction(database, () =>
    Array.from({ length: LICENCES }, (_, index) => {
      const granted = licences.grant(`holder ${index}`, null);
      // Whoever gets a 304 has fetched the feed before.
      licences.markUsed(granted.id);
      return granted.key;
    }),
  );
  database.close();
  // Sorted by their random text, so that neighbouring requests do not read neighbouring rows.
  return keys
    .sort()
    .map(
      (licence) =>
        `GET /feed HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer ${licence}\r\nIf-None-Match: W/"${digest}"\r\n\r\n`,
    );
}

const children: ChildProcess[] = [];

async function start(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const child = spawn(process.execPath, args, {
    cwd: packageFile(),
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  children.push(child);
  const [line] = await once(createInterface(child.stdout), "line", {
    signal: AbortSignal.timeout(30_000),
  });
  return JSON.parse(`${line}`).port;
}

function figuresOf(loads: Load[]): { perSecond: number; p99: number } {
  const latencies = loads.flatMap((load) => load.latencies).sort((a, b) => a - b);
  return {
    perSecond: latencies.length / loads.reduce((sum, load) => sum + load.seconds, 0),
    p99: latencies[Math.floor(latencies.length * 0.99)] ?? Number.NaN,
  };
}

const folder = mkdtempSync(join(tmpdir(), "abp-feed-load-"));
try {
  const file = join(folder, "feed.sqlite");
  const requests = await prepare(file);
  const environment = { ABP_FEED_DATABASE: file, ABP_FEED_PORT: "0" };
  const barePort = await start(["--input-type=module", "--eval", BARE_SERVER], {});
  const feedPort = await start(["src/feed-service/server/main.ts"], environment);
  for (const port of [barePort, feedPort]) await sendLoad(port, requests.slice(-5000));

  // The two take turns, so that a busy machine slows both alike.
  const loads: Record<"bare" | "feed", Load[]> = { bare: [], feed: [] };
  const share = LICENCES / ROUNDS;
  for (let from = 0; from < LICENCES; from += share) {
    loads.bare.push(await sendLoad(barePort, requests.slice(from, from + share)));
    loads.feed.push(await sendLoad(feedPort, requests.slice(from, from + share)));
  }
  const [bare, feed] = [figuresOf(loads.bare), figuresOf(loads.feed)];
  const ratio = feed.perSecond / bare.perSecond;
  const rateOf = ({ perSecond, p99 }: typeof bare): string =>
    `${perSecond.toFixed(0)}/s, p99 ${p99.toFixed(1)} ms`;
  const figures: Figure[] = [
    { name: "304 from a bare Hono route", measured: rateOf(bare) },
    { name: `304 among ${LICENCES} licences`, measured: rateOf(feed) },
    {
      name: "rate beside the bare route",
      measured: `${ratio.toFixed(2)}x`,
      target: `at least ${LEAST_RATIO}x`,
      met: ratio >= LEAST_RATIO,
    },
  ];
  print(JSON.stringify(figures));
} finally {
  for (const child of children) child.kill();
  rmSync(folder, { recursive: true, force: true });
}
