import { join, relative } from "node:path";
import { diagnoseCodex } from "../../doctor/codex/diagnosis.ts";
import { codexVariables } from "../../doctor/codex/variables.ts";
import type { CheckedCli } from "../../doctor/diagnosis.ts";
import { writeAtomically } from "../../system/atomic-write.ts";
import type { CliSetup } from "../cli-setup.ts";

export function codexSetup(cli: CheckedCli): CliSetup {
  const { project, cwd } = cli.machine;
  return {
    variables: codexVariables(cli),
    switchVariables: [],
    wrapperVariables: [],
    switchKeys: [],
    leftOut: [],
    // A real `config.toml` names servers and programs, so only its switch is copied.
    prepare(roots, withInstall) {
      if (!withInstall || !diagnoseCodex(cli).some(({ code }) => code === "hooks-disabled")) return;
      writeAtomically(
        join(roots.project, relative(project, cwd), ".codex", "config.toml"),
        "features.hooks = false\n",
      );
    },
  };
}
