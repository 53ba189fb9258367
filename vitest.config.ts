import { defineConfig } from "vitest/config";

// Generous limits: they end a hung test, and say nothing about speed.
const limits = { testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half of them.
    maxWorkers: "100%",
    projects: [
      { test: { name: "unit", include: ["tests/unit/**/*.test.ts"], isolate: false, ...limits } },
      {
        test: {
          name: "cli",
          include: ["tests/cli/**/*.test.ts"],
          globalSetup: "tests/support/build-first.ts",
          ...limits,
        },
      },
      {
        test: {
          name: "soak",
          include: ["tests/soak/**/*.test.ts"],
          globalSetup: "tests/support/build-first.ts",
          ...limits,
          testTimeout: 1_800_000,
          fileParallelism: false,
        },
      },
    ],
  },
});
