import { dirname } from "node:path";
import { compareVersions } from "../../system/compare-versions.ts";
import type { CheckedCli } from "../diagnosis.ts";
import type { Finding } from "../finding.ts";
import type { HookEntry } from "../hook-entries.ts";
import { droppedHookFinding, uncoveredFolderFindings } from "../launch-folder.ts";
import { ifObserved } from "../observed.ts";
import { FIRST_RELEASE } from "./releases.ts";

export function launchFolderFindings(cli: CheckedCli, entries: HookEntry[]): Finding[] {
  const readsRootFile = cli.versions.every(
    (version) => compareVersions(version, FIRST_RELEASE.rootLocalSettings) >= 0,
  );
  const dropped = droppedHookFinding(
    cli,
    entries,
    ({ scope, file }) =>
      scope === "user" ||
      scope === "managed" ||
      (scope === "local" && readsRootFile) ||
      dirname(dirname(file)) === cli.machine.cwd,
  );
  return [
    ...(dropped ? ifObserved(cli, dropped, "subfolder-drops-hooks") : []),
    ...uncoveredFolderFindings(cli, entries),
  ];
}
