import { existsSync } from "node:fs";
import type { Command } from "commander";
import { previewRemoval, readLockOrSpare, removeInstall } from "../../install/apply.ts";
import type { InstallPlace } from "../../install/edits.ts";
import { installFolders } from "../../install/install-folders.ts";
import { removeLocalSettings } from "../../install/local-settings.ts";
import { currentLocations } from "../../install/locations.ts";
import { footprintWithoutLock } from "../../install/without-lock.ts";
import { builtInCatalogue } from "../../model/built-in-catalogue.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { stopResident } from "../../runtime/resident/control.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { hasConsent, type WritingFlags, withWritingFlags } from "../consent.ts";
import { afterEditsText, describeEdits, editsText } from "../edits-text.ts";
import { withFlags } from "../flags.ts";
import { localSettingsText } from "../subfolder-text.ts";

const NO_LOCK =
  "lock.json is gone, so only our hooks, blocks and files can be told from yours. Look the settings over for permission rules that install added.";

export function define(command: Command): void {
  withFlags(withWritingFlags(command), "scope", "json").action(run);
}

function listInstallPlaces(scope: Scope): InstallPlace[] {
  const locations = currentLocations();
  if (scope !== "managed") return [{ scope, ...installFolders(scope, locations, []) }];
  return Object.values(PLATFORMS)
    .filter(({ config }) => config.managedFolders[locations.os])
    .map(({ id }) => ({ scope, ...installFolders(scope, locations, [id]) }));
}

async function run(flags: WritingFlags): Promise<void> {
  const { scope = "project", out: under } = flags;
  const removals = listInstallPlaces(scope).map((place) => {
    const hasLock = readLockOrSpare(place, under) !== null;
    const fallback = hasLock || under ? undefined : footprintWithoutLock(place, builtInCatalogue());
    return { place, hasLock, fallback, preview: previewRemoval(place, { under, fallback }) };
  });
  const changes = removals.flatMap(({ place, preview }) => describeEdits(preview.edits, place));
  const isLockMissing = removals.some(
    ({ hasLock, preview }) => !hasLock && preview.edits.length > 0,
  );
  const warnings = isLockMissing ? [NO_LOCK] : [];
  if (!flags.json && changes.length) print(...editsText(changes), "");
  for (const warning of warnings) warn(...wrap(warning, "warning: "));

  const shouldApply = changes.length ? await hasConsent(flags) : flags.yes && !flags.dryRun;
  // A clone keeps its copy of the hooks after a teammate has committed the uninstall.
  const mayWrite = shouldApply || (!changes.length && !flags.dryRun);
  const [project] = mayWrite && !under ? removals : [];
  const local = project ? removeLocalSettings(project.place) : { changes: [], warnings: [] };
  for (const warning of local.warnings) warn(...wrap(warning, "warning: "));
  const applied = (shouldApply ? removals : [])
    // A run that was killed at its very end leaves only an install folder.
    .filter(
      ({ place, preview }) => preview.edits.length || (!under && existsSync(place.installFolder)),
    )
    .map(({ place, fallback, preview }) =>
      removeInstall(place, { under, fallback, confirmed: flags.yes ? undefined : preview }),
    );
  if (shouldApply && !under) for (const { place } of removals) stopResident(place.installFolder);

  if (flags.json) {
    printJson({
      scope,
      changes,
      localChanges: local.changes,
      applied: applied.length > 0,
      backup: applied.find(({ backup }) => backup)?.backup ?? null,
      kept: removals.flatMap(({ preview }) => preview.kept),
      warnings: [...warnings, ...local.warnings],
    });
  } else if (!changes.length) {
    print(`Nothing is installed at ${scope} scope.`, ...localSettingsText(local));
  } else if (shouldApply) {
    print(
      "Uninstalled. Your policy is as it was.",
      ...localSettingsText(local),
      ...applied.flatMap(afterEditsText),
    );
  }
}
