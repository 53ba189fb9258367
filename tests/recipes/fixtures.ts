import { test as base } from "@playwright/test";
import { DEFAULT_POOL_SIZE } from "../../src/lab/container/pool.ts";
import { openReleaseLab, prepareContainers } from "../../src/lab/release-lab.ts";

export const test = base.extend({
  /** The engine, the image and the built package. */
  containerSetup: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => await use(prepareContainers()),
    { scope: "worker", timeout: 15 * 60_000 },
  ],

  /** `await labOn(platform, version)` gives the lab for a release. Only the latest stays open. */
  labOn: [
    async ({ containerSetup }, use, { config }) => {
      const containers = Math.ceil(DEFAULT_POOL_SIZE / config.workers);
      let open;
      await use(async (platform, version) => {
        if (open?.platform !== platform || open.version !== version) {
          await open?.lab.close();
          const lab = await openReleaseLab(containerSetup, platform, version, containers);
          open = { platform, version, lab };
        }
        return open.lab;
      });
      await open?.lab.close();
    },
    { scope: "worker" },
  ],
});
