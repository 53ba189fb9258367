import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { download, LIMITS, parseFeedUrl } from "../../../src/feed/client/download.ts";
import { loopbackServer } from "../../support/loopback.ts";

const licence = "abp_secret";

async function refusalFrom(handler, limits = {}) {
  const url = await loopbackServer(handler);
  return download({ url, licence }, { ...LIMITS, ...limits }).catch((refusal) => refusal);
}

describe("an address", () => {
  test.each([
    ["https://feed.test", "https://feed.test/feed"],
    ["http://127.0.0.1:8787/mirror/feed.jws", "http://127.0.0.1:8787/mirror/feed.jws"],
    ["http://localhost:8787", "http://localhost:8787/feed"],
    ["http://[::1]:8787", "http://[::1]:8787/feed"],
  ])("%s is accepted", (text, href) => expect(parseFeedUrl(text).href).toBe(href));

  test.each([
    ["http://feed.test", "must use HTTPS"],
    ["http://127.0.0.1.feed.test", "must use HTTPS"],
    ["http://localhost@feed.test", "must use HTTPS"],
    ["ftp://127.0.0.1", "must use HTTPS"],
    ["feed.test", "must start with https://"],
    ["https://me:secret@feed.test", "Leave the credentials out"],
  ])("%s is refused", (text, message) => expect(() => parseFeedUrl(text)).toThrow(message));
});

describe("a redirect", () => {
  test("within the origin is followed, with the licence", async () => {
    const url = await loopbackServer((request, response) => {
      if (request.url === "/feed") response.writeHead(308, { location: "/moved" });
      response.end(request.headers.authorization);
    });
    expect((await download({ url, licence })).signed).toBe(`Bearer ${licence}`);
  });

  test("to another origin is refused, and nothing is sent there", async () => {
    const seen = [];
    const location = await loopbackServer((request, response) => {
      seen.push(request.headers);
      response.end();
    });
    const refusal = await refusalFrom((_, response) => response.writeHead(302, { location }).end());
    expect([refusal.cause, seen]).toEqual(["redirected", []]);
  });

  test("in a loop is refused", async () => {
    const refusal = await refusalFrom((_, response) =>
      response.writeHead(302, { location: "/" }).end(),
    );
    expect(refusal.message).toBe("The server redirects more than 3 times.");
  });
});

describe("a download is refused", () => {
  test("when it is cut off", async () => {
    const refusal = await refusalFrom((_, response) => {
      response.writeHead(200, { "content-length": 1000 }).write("eyJ", () => response.destroy());
    });
    expect(refusal.cause).toBe("cut-off");
  });

  test("when it is oversized, also if only once decompressed", async () => {
    const body = "x".repeat(100_000);
    const plain = (_, response) => response.end(body);
    const packed = (_, response) =>
      response.setHeader("content-encoding", "gzip").end(gzipSync(body));
    for (const handler of [plain, packed]) {
      expect((await refusalFrom(handler, { bytes: 10_000 })).cause).toBe("oversized");
    }
  });

  test("when it stalls before or after the headers, or trickles for ever", async () => {
    for (const handler of [() => {}, (_, response) => response.write("eyJ")]) {
      expect((await refusalFrom(handler, { silenceMs: 60 })).message).toBe(
        "The download stalled: it brought nothing for 0.06 seconds. Try again later.",
      );
    }
    const drip = (_, response) => {
      const timer = setInterval(() => response.write("x"), 10);
      response.on("close", () => clearInterval(timer));
    };
    expect((await refusalFrom(drip, { totalMs: 100 })).cause).toBe("stalled");
  });

  test("when the server hangs up", async () => {
    expect((await refusalFrom((request) => request.socket.destroy())).cause).toBe("unreachable");
  });

  test.each([
    [401, "unlicensed"],
    [402, "lapsed"],
    [429, "rate-limited"],
    [500, "server-error"],
    [304, "server-error"],
  ])("on a %i, as %s", async (status, cause) => {
    expect((await refusalFrom((_, response) => response.writeHead(status).end())).cause).toBe(
      cause,
    );
  });
});

test("a server's message reaches the terminal without control codes or the licence", async () => {
  const message = `\u001b[2JPay for ${licence}`;
  const refusal = await refusalFrom((_, response) =>
    response.writeHead(402).end(JSON.stringify({ message })),
  );
  expect(refusal.message).toMatch(/It says: {2}\[2JPay for \[licence\]$/);
});

test("a licence that cannot be a header is refused without being quoted", async () => {
  const url = await loopbackServer((_, response) => response.end());
  await expect(download({ url, licence: "abp_one\ntwo" })).rejects.toThrow(
    /^A licence key is one word, with no spaces. Copy it again.$/,
  );
});
