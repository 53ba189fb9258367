import { CODES } from "../codes.ts";
import type { Diagnosis } from "../diagnosis.ts";
import { hooksIn } from "../hook-entries.ts";
import { missingInstallFindings } from "../missing-install.ts";
import { evidenceFindings } from "../observed.ts";
import { commandFindings } from "./commands.ts";
import { editorFindings } from "./editors.ts";
import { instructionFindings } from "./instructions.ts";
import { keyFindings } from "./keys.ts";
import { launchFolderFindings } from "./launch-folder.ts";
import { matcherFindings } from "./matchers.ts";
import { HANDLER_TYPES } from "./names.ts";
import { permissionFindings } from "./permissions.ts";
import { loadedHere, readSettingsFiles } from "./settings-files.ts";
import { structureFindings } from "./structure.ts";
import { switchFindings } from "./switches.ts";
import { offVariableFindings } from "./variables.ts";

export const diagnoseClaudeCode: Diagnosis = (cli) => {
  const files = readSettingsFiles(cli).map((file) => ({
    ...file,
    hooks: hooksIn(file, HANDLER_TYPES),
  }));
  const entries = files.flatMap(({ hooks }) => hooks.entries);
  return [
    ...files.flatMap((file) => [
      ...structureFindings(cli, file, file.hooks),
      ...permissionFindings(cli, file, files),
    ]),
    ...entries.flatMap((entry) => [
      ...matcherFindings(cli, entry),
      ...keyFindings(cli, entry),
      ...commandFindings(cli, entry, files),
    ]),
    ...switchFindings(cli, loadedHere(files, cli.machine), entries),
    ...launchFolderFindings(cli, entries),
    ...missingInstallFindings(cli, entries),
    ...offVariableFindings(cli, files, entries),
    ...instructionFindings(cli),
    ...editorFindings(cli),
    ...evidenceFindings(cli, Object.values(CODES).flat()),
  ];
};
