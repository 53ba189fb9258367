import { existsSync } from "node:fs";
import type { Command } from "commander";
import { checkedCli, clisToCheck } from "../../doctor/checked-clis.ts";
import { examine } from "../../doctor/examine.ts";
import { countInstalledRules } from "../../doctor/installed-rules.ts";
import { findResidents } from "../../doctor/residents.ts";
import { thisMachine } from "../../doctor/this-machine.ts";
import { toSystem } from "../../model/systems.ts";
import { namedVersions } from "../../platforms/version-flags.ts";
import { InputError } from "../../system/errors.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { withOwnPasses } from "../../verify/passes.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { doctorText, shownPath } from "../doctor-text.ts";
import { evidenceText } from "../evidence-text.ts";
import { type SharedFlags, withFlags } from "../flags.ts";
import { policyFileFromFlags } from "../policy-file.ts";
import { detectedVersions } from "../targets.ts";

interface Flags extends SharedFlags {
  strict?: true;
}

async function run(flags: Flags): Promise<void> {
  const policyFile = policyFileFromFlags(flags);
  if (flags.policy !== undefined && !existsSync(policyFile)) {
    throw new InputError("No such file.", { file: flags.policy });
  }
  const { catalogue, source, notices } = await activeCatalogue();
  const machine = thisMachine();
  const named = namedVersions(flags).map((each) => checkedCli(catalogue, machine, each, "named"));
  const clis = named.length > 0 ? named : clisToCheck(catalogue, machine, detectedVersions());
  const findings = examine({
    machine,
    catalogue,
    clis,
    policyFile,
    now: new Date(),
    withPasses: withOwnPasses,
  }).map((each) => ({ ...each, file: shownPath(each.file, machine) }));

  const installs = countInstalledRules(machine, clis);
  const residents = findResidents(machine);

  for (const notice of notices) warn(...wrap(notice));
  if (flags.json) {
    const targets = clis.map(({ platform, label, origin }) => ({
      platform: platform.id,
      version: label,
      origin,
    }));
    printJson({ source, targets, installs, residents, findings });
  } else {
    const platforms = clis.map(({ platform }) => platform.id);
    const evidence = evidenceText(catalogue, platforms, toSystem(process.platform));
    print(
      ...doctorText(findings, clis, { installs, residents }, `From the ${source}. ${evidence}`),
    );
  }
  const failing = flags.strict ? ["error", "warning"] : ["error"];
  if (findings.some(({ severity }) => failing.includes(severity))) process.exitCode = EXIT.finding;
}

export function define(command: Command): void {
  withFlags(command, "versions", "policy", "json")
    .option("--strict", "exit 1 on a warning too")
    .action(run);
}
