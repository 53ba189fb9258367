import { PLATFORMS } from "../../platforms/platforms.ts";
import type { LoadedPolicy } from "../../policy/load.ts";
import { listPlacements } from "../../reports/cliff/placements.ts";
import { scriptedRounds } from "../../reports/cliff/scripted-run.ts";
import { InputError } from "../../system/errors.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { detectedVersions } from "../targets.ts";
import type { CliffFlags, Experiment } from "./experiment.ts";

export async function scriptedExperiment(
  flags: CliffFlags,
  loaded: LoadedPolicy,
): Promise<Experiment> {
  const wanted = flags.platform ? [PLATFORMS[flags.platform]] : Object.values(PLATFORMS);
  const found = detectedVersions().find(({ platform }) => wanted.includes(platform));
  if (!found) {
    const programs = wanted.map(({ program }) => program).join(", ");
    throw new InputError(
      `With no model, cliff runs your own CLI, and none is on PATH (${programs}). Install one, or give --base-url and --model.`,
    );
  }
  const { catalogue } = await activeCatalogue();
  const setup = { ...found, loaded, catalogue, rounds: flags.rounds };
  const placements = listPlacements(setup);
  const cli = `${found.platform.name} ${found.version}`;
  return {
    mode: "scripted",
    subject: cli,
    announcement: `This runs ${cli} ${placements.length} times in a scratch project, against a scripted model. It spends no tokens.`,
    run: (log, signal) => scriptedRounds(setup, placements, log, signal),
  };
}
