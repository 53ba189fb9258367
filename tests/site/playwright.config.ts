import { once } from "node:events";
import { createServer } from "node:net";
import { defineConfig } from "@playwright/test";
import { findChromium } from "../support/chromium.ts";
import { BASE_PATH, CHECKOUT_URL, OUT_DIR, ROOT } from "./site-under-test.ts";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

// Each worker reads this file again, and must find the port that the first reading chose.
process.env.ABP_SITE_TEST_PORT ??= await freePort();
const port = process.env.ABP_SITE_TEST_PORT;
const address = `http://127.0.0.1:${port}${BASE_PATH}`;

export default defineConfig({
  globalSetup: "../support/build-first.ts",
  fullyParallel: true,
  workers: 2,
  // Generous limits: they end a hung test, and say nothing about speed.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  outputDir: "../../test-results/site",
  use: {
    baseURL: address,
    viewport: { width: 1366, height: 800 },
    launchOptions: {
      executablePath: findChromium(),
      // A request to another host fails its test, and must not leave the machine either.
      args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
  webServer: {
    command: `npm run --silent site -- --host 127.0.0.1 --port ${port}`,
    cwd: ROOT,
    url: address,
    timeout: 600_000,
    env: {
      ABP_SITE_URL: address,
      ABP_SITE_OUT_DIR: OUT_DIR,
      ABP_SITE_CHECKOUT_URL: CHECKOUT_URL,
      ABP_SITE_SOURCE_URL: "",
    },
  },
});
