import { realpathSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { findInstalls } from "../doctor/installs.ts";
import { thisMachine } from "../doctor/this-machine.ts";
import type { InstalledRules } from "../reports/activity/logged-activity.ts";
import { readCompiledRules } from "../runtime/read-rules.ts";
import { errorMessage, InputError } from "../system/errors.ts";
import { listWorktrees, runGit } from "../system/git.ts";

/** The rules of each install that applies in this project, the project's own first. */
export async function readInstalledRules(): Promise<InstalledRules[]> {
  const { installs } = findInstalls(thisMachine());
  if (installs.length === 0)
    throw new InputError("No rules are installed here. Run `abp-recipes install`.");
  return Promise.all(
    installs.map(async ({ installFolder }) => {
      const file = join(installFolder, "rules.json");
      const { scope, policy, targets } = await readCompiledRules(installFolder).catch(
        (error: unknown) => {
          throw new InputError(`${errorMessage(error)}. \`abp-recipes install\` repairs it.`, {
            file,
          });
        },
      );
      const logged = Object.values(targets).flatMap(({ serves }) => [
        ...(serves.tool ?? []),
        ...(serves.stop ?? []),
      ]);
      return { scope, rules: policy.rules, since: statSync(file).mtimeMs, logged: new Set(logged) };
    }),
  );
}

/** The project's root in each worktree of its repository. */
export function projectRoots(project: string): string[] {
  const real = realpathSync(project);
  const top = runGit(project, ["rev-parse", "--show-toplevel"])?.trim() ?? real;
  return [
    ...new Set([
      real,
      project,
      ...listWorktrees(project).map((each) => join(each, relative(top, real))),
    ]),
  ];
}
