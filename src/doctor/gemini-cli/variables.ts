import { existsSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import type { CheckedCli } from "../diagnosis.ts";
import { foldersUpTo, userSettingsFolder } from "../folders.ts";
import type { Variable } from "../variables.ts";
import { dotenvVariables, environmentVariables, withoutOverridden } from "../variables.ts";

/** Gemini CLI loads only the nearest `.env`, and the environment overrides it. */
export function geminiCliVariables({ platform, machine }: CheckedCli): Variable[] {
  const { cwd } = machine;
  const home = dirname(userSettingsFolder(platform, machine));
  const file = [...foldersUpTo(cwd, parse(cwd).root), home]
    .flatMap((folder) => [join(folder, ".gemini", ".env"), join(folder, ".env")])
    .find(existsSync);
  return withoutOverridden([
    ...environmentVariables(machine),
    ...(file ? dotenvVariables(file) : []),
  ]);
}
