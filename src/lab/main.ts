import { Command, Option } from "commander";
import { PLATFORM_IDS } from "../model/ids.ts";
import { MEASURED_SYSTEMS, type MeasuredSystem } from "../model/systems.ts";
import { addVersionFlags, namedVersions } from "../platforms/version-flags.ts";
import { findPlatform } from "../resolver/resolve.ts";
import { selectVersions } from "../resolver/versions.ts";
import { errorMessage, InputError } from "../system/errors.ts";
import { EXIT } from "../system/exit-code.ts";
import { print, warn } from "../system/output.ts";
import { packageFile } from "../system/package-files.ts";
import { compileCatalogue } from "./catalogue/compile.ts";
import { lintCatalogue } from "./catalogue/lint.ts";
import { findEngine } from "./container/engine.ts";
import { ensureImage } from "./container/image.ts";
import { DEFAULT_POOL_SIZE } from "./container/pool.ts";
import { dropOutdatedResults } from "./evidence-writer.ts";
import { sweepOn } from "./other-systems/sweep.ts";
import { recordHookInputs } from "./record-inputs.ts";
import type { ReleaseLab } from "./release-lab.ts";
import { bisect } from "./sweep/bisect.ts";
import { forEachRelease, type SweepOptions, sweep, takeShard } from "./sweep/sweep.ts";
import {
  isEmpty,
  type Selection,
  selectWork,
  type Work,
  withoutCurrentResults,
} from "./sweep/work.ts";
import { formatReport } from "./watch/report.ts";
import { refreshReleases, watch } from "./watch/watch.ts";

interface Flags extends Selection {
  jobs: number;
  every: number;
  shard: [number, number];
  baseline: string;
  os: MeasuredSystem;
  again?: true;
  bisect: boolean;
}

function parsePositiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InputError(`"${text}" is not a whole number above 0.`);
}

function parseShard(text: string): [number, number] {
  const [index, total] = text.split("/").map(parsePositiveInteger);
  if (index && total && index <= total) return [index, total];
  throw new InputError(`"${text}" is not a shard such as 2/4.`);
}

const toSweepOptions = ({ jobs }: Flags): SweepOptions => ({
  jobs,
  progress: warn,
  onUnfetched(_work, reason) {
    warn(`error: ${reason}`);
    process.exitCode = EXIT.badInput;
  },
});
const requestedVersions = (flags: Flags): ReturnType<typeof namedVersions> =>
  namedVersions({ ...flags });

function requestedWork(flags: Flags): Work[] {
  const catalogue = compileCatalogue();
  const work = requestedVersions(flags).flatMap(({ platform: { id }, version }) =>
    version
      .split(",")
      .flatMap((each) =>
        takeShard(selectVersions(each, findPlatform(catalogue, id)).versions, [1, flags.every]),
      )
      .map((release) => selectWork(id, release, flags)),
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

function runOnly(flags: Flags): Promise<void> {
  const [work, options] = [requestedWork(flags), toSweepOptions(flags)];
  return flags.os === "linux"
    ? forEachRelease(work, options, printWork)
    : sweepOn(flags.os, work, { ...options, progress: print, writes: false });
}

async function runSweep(flags: Flags): Promise<void> {
  const work = requestedWork(flags);
  const due = flags.again ? work : work.map((each) => withoutCurrentResults(each, flags.os));
  if (flags.os !== "linux")
    return sweepOn(flags.os, due, { ...toSweepOptions(flags), writes: true });
  await sweep(due, toSweepOptions(flags));
  // An edge may lie between two shards' releases, so bisecting is left to the sweep that merges the
  // shards.
  if (!flags.bisect || flags.shard[1] > 1) return;
  for (const { platform } of requestedVersions(flags))
    await bisect(platform.id, flags, toSweepOptions(flags));
}

function addParallelismFlags(command: Command): Command {
  return command
    .option("--jobs <n>", "the most containers at once", parsePositiveInteger, DEFAULT_POOL_SIZE)
    .option("--shard <i/n>", "one share of the releases", parseShard, [1, 1]);
}

function addSelectionFlags(command: Command): Command {
  for (const name of ["recipe", "scope", "kind", "check", "tier", "behaviour"]) {
    command.option(`--${name} <names>`, 'only these, or "all"', (names) => names.split(","));
  }
  command.option("--every <n>", "every nth release of a range", parsePositiveInteger, 1);
  command.addOption(
    new Option("--os <system>", "where to run").choices(MEASURED_SYSTEMS).default("linux"),
  );
  return addParallelismFlags(addVersionFlags(command));
}

const program = new Command("npm run lab --");
addSelectionFlags(program.command("run"))
  .description("run checks and print their outcomes, writing no evidence")
  .action(runOnly);
addSelectionFlags(program.command("sweep"))
  .description("run what is missing or outdated, narrow the edges, and write the evidence")
  .option("--again", "run what has a current result too")
  .option("--no-bisect", "leave the edges as they are")
  .action(runSweep);
addParallelismFlags(program.command("watch"))
  .description("sweep the newly listed releases, and print a report")
  .option("--baseline <folder>", "holds the evidence/ that counts as known", packageFile())
  .action(async (flags: Flags) => {
    const { changes, unfetched } = await watch(flags.baseline, flags.shard, toSweepOptions(flags));
    print(formatReport(changes, unfetched));
  });
addVersionFlags(program.command("inputs"))
  .description("write down what a release sends to the hooks, for the fingerprints")
  .action((flags: Flags) => {
    const options = toSweepOptions({ ...flags, jobs: DEFAULT_POOL_SIZE });
    const work = requestedWork({ ...flags, every: 1, shard: [1, 1] });
    return forEachRelease(work, options, (lab, { platform }) => recordHookInputs(lab, platform));
  });
program
  .command("lint")
  .description("check the recipes against the evidence")
  .action(() => {
    const problems = lintCatalogue(compileCatalogue());
    print(...(problems.length > 0 ? problems : ["The catalogue agrees with its evidence."]));
    if (problems.length > 0) process.exitCode = EXIT.finding;
  });
program
  .command("prune")
  .description("drop the results that no longer count from every release's evidence")
  .action(() => {
    const dropped = PLATFORM_IDS.reduce((sum, id) => sum + dropOutdatedResults(id), 0);
    print(`Dropped ${dropped} outdated results.`);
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

// An explicit exit runs the exit handler that removes the scratch folders.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(130));

await program.parseAsync().catch((error: unknown) => {
  warn(`error: ${errorMessage(error)}`);
  process.exit(EXIT.badInput);
});
