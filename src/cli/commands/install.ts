import { basename, relative } from "node:path";
import { type Command, Option } from "commander";
import { type Applied, applyPlan, previewPlan } from "../../install/apply.ts";
import { syncLocalSettings } from "../../install/local-settings.ts";
import { toInstalledTarget } from "../../install/planning/make-plan.ts";
import { footprintWithoutLock } from "../../install/without-lock.ts";
import { toSystem } from "../../model/systems.ts";
import { refuseWrongExamples } from "../../policy/examples.ts";
import { findMatches } from "../../runtime/gates/disk-world.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { hasConsent, type WritingFlags, withWritingFlags } from "../consent.ts";
import { afterEditsText, describeEdits, type EditReport, editsText } from "../edits-text.ts";
import { evidenceText } from "../evidence-text.ts";
import { withFlags } from "../flags.ts";
import {
  installWarnings,
  settingsErrors,
  sharedRangeText,
  stepsAfterInstall,
  unmetText,
} from "../install-text.ts";
import { agreesToLose, lostRecipeWarnings } from "../lost-recipes.ts";
import { type PreparedInstall, prepareInstall } from "../prepare-install.ts";
import { resolutionText } from "../resolution-text.ts";
import { localSettingsText, subfolderWarnings } from "../subfolder-text.ts";

export function define(command: Command): void {
  withFlags(withWritingFlags(command), "versions", "policy", "scope", "allow", "json")
    .addOption(
      new Option("--check", "exit 1 if an install would change anything; needs no CLI").conflicts([
        "yes",
        "dryRun",
      ]),
    )
    .option("--drop-unmet", "remove a rule's installed recipe even if no other takes its place")
    .action(install);
}

export async function install(flags: WritingFlags): Promise<void> {
  const { catalogue, source, notices } = await activeCatalogue({ toInstall: true });
  const prepared = prepareInstall(flags, catalogue);
  const { plan, resolutions, lock, loaded } = prepared;
  await refuseWrongExamples(loaded.policy.rules, relative(".", loaded.file), findMatches);
  const under = flags.out;
  const options = {
    under,
    fallback: lock || under ? undefined : footprintWithoutLock(plan, catalogue),
  };
  const isEmpty =
    !lock && resolutions.every(({ choices }) => choices.every(({ recipe }) => !recipe));
  const preview = isEmpty ? undefined : previewPlan(plan, options);
  const changes = describeEdits(preview?.edits ?? [], plan);
  if (flags.check) return reportCheck(lock !== null, changes, unmetText(resolutions), flags);
  const losses = lostRecipeWarnings(prepared, under);
  const warnings = [
    ...notices,
    ...installWarnings(prepared),
    ...prepared.lowered.warnings,
    ...subfolderWarnings(resolutions),
    ...losses,
  ];
  const unmet = [...unmetText(resolutions), ...prepared.lowered.unmet];

  if (!flags.json) {
    const platforms = resolutions.map(({ platform }) => platform);
    const evidence = evidenceText(catalogue, platforms, toSystem(process.platform));
    print(...resolutions.flatMap((each) => [...resolutionText(each, loaded.policy), ""]));
    print(...wrap([...sharedRangeText(prepared), `From the ${source}. ${evidence}`].join(" ")), "");
    if (changes.length) print(...editsText(changes), "");
  }
  for (const warning of warnings) warn(...wrap(warning, "warning: "));
  if (unmet.length) process.exitCode = EXIT.finding;

  // With --yes, apply even when nothing changes, to clean up after a killed run.
  const shouldApply = changes.length
    ? (await agreesToLose(losses.length, flags)) && (await hasConsent(flags))
    : flags.yes && !flags.dryRun;
  const confirmed = flags.yes ? undefined : preview;
  const applied = preview && shouldApply ? applyPlan(plan, { ...options, confirmed }) : undefined;
  const isInPlace =
    applied !== undefined || (preview !== undefined && !changes.length && !flags.dryRun);
  const local = isInPlace ? syncLocalSettings(plan) : { changes: [], warnings: [] };
  const advice = applied?.edits.length ? stepsAfterInstall(resolutions) : [];

  // `disableAllHooks`, or an entry that makes the CLI ignore the file, disables a correct install.
  const faults = [
    ...local.warnings,
    ...(applied && !under ? settingsErrors(catalogue, resolutions) : []),
  ];
  for (const fault of faults) warn(...wrap(fault, "warning: "));

  if (flags.json) {
    printJson({
      source,
      scope: plan.scope,
      policyHash: plan.policyHash,
      targets: resolutions.map((each) => toInstalledTarget(each, catalogue)),
      changes: applied ? describeEdits(applied.edits, plan) : changes,
      localChanges: local.changes,
      applied: applied !== undefined,
      backup: applied?.backup ?? null,
      unmet,
      warnings: [...warnings, ...faults],
      advice,
    });
    return;
  }
  for (const text of localSettingsText(local)) print(...wrap(text));
  if (applied?.edits.length) print(...installedText(prepared, applied, under));
  else if (isEmpty) print("Nothing to install.");
  else if (applied || !changes.length)
    print("Already up to date. `abp-recipes verify` proves it on your CLI.");
  const isRefused = losses.length > 0 && !applied;
  for (const text of [...advice, ...(isRefused ? [] : unmet)]) print(...wrap(text));
}

function reportCheck(
  isInstalled: boolean,
  changes: EditReport[],
  unmet: string[],
  { json }: WritingFlags,
): void {
  const upToDate = isInstalled && changes.length === 0;
  if (!upToDate) process.exitCode = EXIT.finding;
  if (json) printJson({ upToDate, changes, unmet });
  else if (upToDate) print("The install is up to date.", ...unmet.flatMap((text) => wrap(text)));
  else if (!isInstalled)
    print("Nothing is installed. Run `abp-recipes install`, and commit what it writes.");
  else
    print(
      ...editsText(changes),
      "The install is out of date. Run `abp-recipes install`, and commit the result.",
    );
}

function installedText(
  { loaded, plan }: PreparedInstall,
  applied: Applied,
  under?: string,
): string[] {
  const next = {
    project:
      "Commit the policy and the files listed above, and teammates get the rules too. Restart the CLI, then run `abp-recipes verify`.",
    user: "Restart the CLI, then run `abp-recipes verify --scope user`.",
    managed: under ? `Copy what is in ${under} to / on each machine.` : "Restart the CLI.",
  };
  return [
    ...wrap(`Installed ${basename(loaded.file)} (${plan.policyHash}) at ${plan.scope} scope.`),
    ...afterEditsText(applied),
    ...(plan.scope === "managed"
      ? []
      : ["To work without the rules, start the CLI with ABP_OFF=1."]),
    ...wrap(next[plan.scope]),
  ];
}
