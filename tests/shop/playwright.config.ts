import { defineConfig } from "@playwright/test";
import { findChromium } from "../support/chromium.ts";

const executablePath = findChromium();

const standIn = {
  name: "stand-in",
  use: {
    launchOptions: {
      executablePath,
      // No request may leave the machine.
      args: [
        "--no-proxy-server",
        "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
};

const sandbox = {
  name: "sandbox",
  grep: /@sandbox/,
  // A sandbox's debits take at least three minutes.
  timeout: 1_200_000,
  expect: { timeout: 60_000, toPass: { timeout: 600_000, intervals: [5000] } },
  use: { sandboxKey: process.env.STRIPE_SANDBOX_KEY, launchOptions: { executablePath } },
};

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  // Generous limits: they end a hung test, and say nothing about speed.
  timeout: 120_000,
  expect: { timeout: 30_000, toPass: { timeout: 30_000 } },
  reporter: "list",
  outputDir: "../../test-results/shop",
  use: { locale: "en-GB" },
  projects: process.env.STRIPE_SANDBOX_KEY ? [standIn, sandbox] : [standIn],
});
