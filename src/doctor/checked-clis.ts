import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Catalogue } from "../model/catalogue-schema.ts";
import type { Platform } from "../platforms/platform.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { findPlatform } from "../resolver/resolve.ts";
import { selectVersions } from "../resolver/versions.ts";
import type { CheckedCli, Machine } from "./diagnosis.ts";
import { userSettingsFolder } from "./folders.ts";

export function checkedCli(
  catalogue: Catalogue,
  machine: Machine,
  { platform, version }: { platform: Platform; version: string },
  origin: CheckedCli["origin"],
): CheckedCli {
  const evidence = findPlatform(catalogue, platform.id);
  return { machine, platform, evidence, origin, ...selectVersions(version, evidence) };
}

/**
 * The CLIs on PATH, plus the newest release of each CLI that has settings here but is not on PATH.
 */
export function clisToCheck(
  catalogue: Catalogue,
  machine: Machine,
  detected: { platform: Platform; version: string }[],
): CheckedCli[] {
  const all = Object.values(PLATFORMS);
  const configured = all.filter((platform) =>
    [
      join(machine.project, platform.config.layouts.project?.folder ?? ""),
      userSettingsFolder(platform, machine),
    ].some(existsSync),
  );
  const absent = configured.filter(
    (platform) => !detected.some((each) => each.platform.id === platform.id),
  );
  const assumed = detected.length + absent.length > 0 ? absent : all.slice(0, 1);
  return [
    ...detected.map((each) => checkedCli(catalogue, machine, each, "detected")),
    ...assumed.map((platform) =>
      checkedCli(catalogue, machine, { platform, version: "latest" }, "assumed"),
    ),
  ];
}
