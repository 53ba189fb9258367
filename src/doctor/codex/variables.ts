import { join } from "node:path";
import type { CheckedCli } from "../diagnosis.ts";
import { userSettingsFolder } from "../folders.ts";
import type { Variable } from "../variables.ts";
import { dotenvVariables, environmentVariables, withoutOverridden } from "../variables.ts";

/** The `.env` in Codex's home overrides the environment. */
export function codexVariables({ platform, machine }: CheckedCli): Variable[] {
  const file = join(userSettingsFolder(platform, machine), ".env");
  return withoutOverridden([...dotenvVariables(file), ...environmentVariables(machine)]);
}
