import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/windows/*.test.ts"],
    globalSetup: "tests/support/build-first.ts",
    env: { ABP_BUILT: "1" },
    // The first file sets wine up for the others.
    fileParallelism: false,
    // One test is a whole session, in which every hook starts PowerShell under wine.
    testTimeout: 30 * 60_000,
  },
});
