import { defineConfig } from "@playwright/test";

export default defineConfig({
  // One worker, whose lab keeps every core busy: that way each control is run once a release.
  workers: 1,
  timeout: 15 * 60_000,
  reporter: "list",
  outputDir: "../../test-results/recipes",
});
