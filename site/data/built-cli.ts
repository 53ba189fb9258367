import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { deliverCli } from "../build/cli-package.ts";
import { readSettings } from "../build/settings.ts";
import type { CliFacts } from "./commands.ts";

export const delivery = deliverCli(readSettings(process.env));

export const cliFacts: CliFacts = {
  launcher: delivery.launcher,
  platforms: Object.fromEntries(
    Object.values(PLATFORMS).map(({ id, flag, config }) => [
      id,
      {
        flag,
        instructionFile: config.layouts.project?.instructions,
        afterInstall: config.afterInstall,
      },
    ]),
  ),
};
