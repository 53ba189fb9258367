import { join, relative } from "node:path";
import { resolveLinks } from "../system/disk.ts";
import type { CheckedCli } from "./diagnosis.ts";
import type { Finding } from "./finding.ts";
import { finding } from "./finding.ts";
import { readSmallText, userSettingsFolder } from "./folders.ts";
import type { Install } from "./installs.ts";

/** Reports a user install that the CLI does not read, because a variable has moved its settings. */
export function movedHomeFindings(
  { platform, machine }: CheckedCli,
  { lock, lockAt }: Install,
): Finding[] {
  const { homeVariable, layouts } = platform.config;
  if (lock.scope !== "user" || !lock.targets.some((target) => target.platform === platform.id))
    return [];
  const usual = join(machine.home, layouts.user?.folder ?? "");
  const actual = userSettingsFolder(platform, machine);
  const settings = relative(layouts.user?.folder ?? "", layouts.user?.settings ?? "");
  const readsOurs = readSmallText(join(actual, settings)).includes(".abp/user");
  if (readsOurs || resolveLinks(actual) === resolveLinks(usual)) return [];
  const message = `${homeVariable?.name} makes ${platform.name} read ${actual}, so the install in ${usual} does nothing.`;
  return [
    finding(
      "settings-moved",
      "error",
      lockAt,
      message,
      "Unset it, make one folder a link to the other, or use --scope project.",
    ),
  ];
}
