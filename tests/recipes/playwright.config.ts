import { defineConfig } from "@playwright/test";

export default defineConfig({
  globalSetup: "./prepare.ts",
  // While one worker waits for a slow run or a container, the other has the cores.
  workers: 2,
  timeout: 15 * 60_000,
  reporter: "list",
  outputDir: "../../test-results/recipes",
});
