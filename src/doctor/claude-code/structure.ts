import type { CheckedCli } from "../diagnosis.ts";
import type { Finding } from "../finding.ts";
import type { hooksIn } from "../hook-entries.ts";
import type { SettingsFile } from "../settings-file.ts";
import { duplicateHookFindings, duplicateKeyFindings } from "./duplicates.ts";
import { misplacedEventFindings, unknownEventFindings } from "./events.ts";
import { shapeFinding } from "./hook-shapes.ts";
import { syntaxFindings } from "./syntax.ts";

/** Reports structural faults that make the CLI ignore or misread a file or one of its entries. */
export function structureFindings(
  cli: CheckedCli,
  settings: SettingsFile,
  { entries, faults }: ReturnType<typeof hooksIn>,
): Finding[] {
  return [
    ...settings.faults.flatMap((fault) => syntaxFindings(cli, settings, fault)),
    ...faults.map((fault) => shapeFinding(cli, fault)),
    ...unknownEventFindings(cli, settings),
    ...misplacedEventFindings(cli, settings),
    ...duplicateKeyFindings(settings),
    ...duplicateHookFindings(entries),
  ];
}
