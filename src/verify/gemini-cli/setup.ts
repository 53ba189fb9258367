import { join } from "node:path";
import { parse } from "jsonc-parser";
import type { CheckedCli } from "../../doctor/diagnosis.ts";
import { readSmallText } from "../../doctor/folders.ts";
import { geminiCliVariables } from "../../doctor/gemini-cli/variables.ts";
import { writeAtomically } from "../../system/atomic-write.ts";
import type { JsonObject } from "../../system/json.ts";
import { isObject } from "../../system/json.ts";
import type { CliSetup } from "../cli-setup.ts";

export function geminiCliSetup(cli: CheckedCli): CliSetup {
  const { project, cwd } = cli.machine;
  const variables = geminiCliVariables(cli);
  const systemFiles = variables
    .filter(({ name }) => /^GEMINI_CLI_SYSTEM_(SETTINGS|DEFAULTS)_PATH$/.test(name))
    .filter(({ value }) => /"hooksConfig"/.test(readSmallText(value)));
  return {
    variables,
    switchVariables: [],
    wrapperVariables: [],
    switchKeys: ["context"],
    leftOut: systemFiles.map(({ value }) => `hooksConfig in ${value}`),
    // Started in a subfolder, the file tools would refuse the rest of the project in the control too.
    prepare(roots) {
      if (cwd === project) return;
      const file = join(roots.user, ".gemini", "settings.json");
      const settings: JsonObject = parse(readSmallText(file)) ?? {};
      const context = {
        ...(isObject(settings.context) ? settings.context : {}),
        includeDirectories: [roots.project],
      };
      writeAtomically(file, JSON.stringify({ ...settings, context }));
    },
  };
}
