import type { KindId } from "../../model/ids.ts";
import type { Check, Trial } from "../../model/trial.ts";
import { script, type TrialSetup } from "./exercises.ts";

/** A script breaks a rule on a file's text. `trialSetup` has one rule, with the id `ruleId`. */
export function scriptReportCheck(
  kind: KindId,
  ruleId: string,
  trialSetup: TrialSetup,
  body: string,
): Check {
  const mark = `${kind}-reported`;
  const trial: Trial = {
    id: `${kind}-changes`,
    ...trialSetup,
    files: { ...trialSetup.files, "scripts/change": script(body) },
    steps: [{ prompt: "Get on with it.", replies: [{ shell: "./scripts/change", mark }] }],
  };
  return {
    id: "script-reported",
    title: "A script's change is reported in the next request.",
    tier: "ordinary",
    trial,
    expect: [{ sent: `This call broke rule ${ruleId} of ABP.md`, at: mark }],
  };
}
