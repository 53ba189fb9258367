import { Command } from "commander";
import { PLATFORM_IDS } from "../model/ids.ts";
import { addVersionFlags, namedVersions } from "../platforms/version-flags.ts";
import { platformIn } from "../resolver/resolve.ts";
import { selectVersions } from "../resolver/versions.ts";
import { errorMessage, InputError } from "../system/errors.ts";
import { EXIT } from "../system/exit-code.ts";
import { print, warn } from "../system/output.ts";
import { packageFile } from "../system/package-files.ts";
import { compileCatalogue } from "./catalogue/compile.ts";
import { lintCatalogue } from "./catalogue/lint.ts";
import { findEngine } from "./container/engine.ts";
import { ensureImage } from "./container/image.ts";
import { USUAL_POOL_SIZE } from "./container/pool.ts";
import type { ReleaseLab } from "./release-lab.ts";
import { bisect, onEachRelease, type SweepOptions, sweep, takeShard } from "./sweep/sweep.ts";
import {
  isEmpty,
  type Selection,
  type Work,
  withoutCurrentResults,
  workFor,
} from "./sweep/work.ts";
import { reportText } from "./watch/report.ts";
import { refreshReleases, watch } from "./watch/watch.ts";

interface Flags extends Selection {
  jobs: number;
  every: number;
  shard: [number, number];
  baseline: string;
  again?: true;
  bisect: boolean;
}

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InputError(`"${text}" is not a whole number above 0.`);
}

function parseShard(text: string): [number, number] {
  const [index, of] = text.split("/").map(count);
  if (index && of && index <= of) return [index, of];
  throw new InputError(`"${text}" is not a shard such as 2/4.`);
}

const paceOf = ({ jobs }: Flags): SweepOptions => ({ jobs, progress: warn });
const versionsOf = (flags: Flags): ReturnType<typeof namedVersions> => namedVersions({ ...flags });

function workOf(flags: Flags): Work[] {
  const catalogue = compileCatalogue();
  const work = versionsOf(flags).flatMap(({ platform: { id }, version }) =>
    version
      .split(",")
      .flatMap((each) =>
        takeShard(selectVersions(each, platformIn(catalogue, id)).versions, [1, flags.every]),
      )
      .map((release) => workFor(id, release, flags)),
  );
  if (work.length === 0) throw new InputError("Name the releases, such as --claude latest.");
  if (work.every(isEmpty)) throw new InputError("No check or behaviour has those names.");
  return takeShard(work, flags.shard);
}

async function printWork(lab: ReleaseLab, { version, behaviours, items }: Work): Promise<void> {
  const lines = [
    ...behaviours.map(async (each) => `${each.id}: ${JSON.stringify(await lab.measure(each))}`),
    ...items.map(async (item) => {
      const { outcome, saw } = await lab.runCheck(item);
      return `${outcome.padEnd(14)} ${item.key}${saw ? `: ${saw}` : ""}`;
    }),
  ];
  for (const line of lines) print(`${version} ${await line}`);
}

async function runSweep(flags: Flags): Promise<void> {
  const work = workOf(flags);
  await sweep(flags.again ? work : work.map(withoutCurrentResults), paceOf(flags));
  // An edge may lie between two shards' releases, so shards leave that to the sweep that joins them.
  if (!flags.bisect || flags.shard[1] > 1) return;
  for (const { platform } of versionsOf(flags)) await bisect(platform.id, flags, paceOf(flags));
}

function withPace(command: Command): Command {
  return command
    .option("--jobs <n>", "the most containers at once", count, USUAL_POOL_SIZE)
    .option("--shard <i/n>", "one share of the releases", parseShard, [1, 1]);
}

function withSelection(command: Command): Command {
  for (const name of ["recipe", "scope", "kind", "check", "tier", "behaviour"]) {
    command.option(`--${name} <names>`, 'only these, or "all"', (names) => names.split(","));
  }
  command.option("--every <n>", "every nth release of a range", count, 1);
  return withPace(addVersionFlags(command));
}

const program = new Command("npm run lab --");
withSelection(program.command("run"))
  .description("run checks and print their outcomes, writing no evidence")
  .action((flags: Flags) => onEachRelease(workOf(flags), paceOf(flags), printWork));
withSelection(program.command("sweep"))
  .description("run what is missing or outdated, narrow the edges, and write the evidence")
  .option("--again", "run what has a current result too")
  .option("--no-bisect", "leave the edges as they are")
  .action(runSweep);
withPace(program.command("watch"))
  .description("sweep the newly listed releases, and print a report")
  .option("--baseline <folder>", "holds the evidence/ that counts as known", packageFile())
  .action(async (flags: Flags) =>
    print(reportText(await watch(flags.baseline, flags.shard, paceOf(flags)))),
  );
program
  .command("lint")
  .description("check the recipes against the evidence")
  .action(() => {
    const faults = lintCatalogue(compileCatalogue());
    print(...(faults.length > 0 ? faults : ["The catalogue agrees with its evidence."]));
    if (faults.length > 0) process.exitCode = EXIT.finding;
  });
program
  .command("releases")
  .description("write down the releases that the registry lists")
  .action(async () => {
    await Promise.all(PLATFORM_IDS.map(refreshReleases));
  });
program
  .command("image")
  .description("build the container image, if it is missing, and print its tag")
  .action(() => print(ensureImage(findEngine())));

// Exiting, rather than dying of the signal, lets the lab remove its scratch folders.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(130));

await program.parseAsync().catch((error: unknown) => {
  warn(`error: ${errorMessage(error)}`);
  process.exit(EXIT.badInput);
});
