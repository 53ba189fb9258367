import { availableParallelism } from "node:os";
import { Command } from "commander";
import { compileCatalogue } from "../catalogue/compile.ts";
import { namedVersions, type SharedFlags, withFlags } from "../cli/flags.ts";
import { print, warn } from "../cli/output.ts";
import { InputError, messageOf } from "../errors.ts";
import { PLATFORM_IDS } from "../platforms/ids.ts";
import { platformIn } from "../resolver/resolve.ts";
import { selectVersions } from "../resolver/versions.ts";
import { findEngine } from "./container/engine.ts";
import { ensureImage } from "./container/image.ts";
import { DRIVERS } from "./drivers.ts";
import { recordReleases } from "./evidence-writer.ts";
import { openReleaseLab, openWorkshop, type ReleaseLab } from "./release-lab.ts";
import { publishedReleases } from "./releases/registry.ts";
import { recordWork } from "./sweep/record.ts";
import { type Selection, stillOwed, type Work, workFor } from "./sweep/work.ts";

type Flags = Omit<SharedFlags, "scope"> & Selection & { jobs: string; again?: true };

function workOf({ scope, ...flags }: Flags): Work[] {
  const catalogue = compileCatalogue();
  const named = namedVersions(flags);
  if (named.length === 0) throw new InputError("Name the releases, such as --claude latest.");
  return named.flatMap(({ platform, version }) =>
    version
      .split(",")
      .flatMap((each) => selectVersions(each, platformIn(catalogue, platform.id)).versions)
      .map((release) => workFor(platform.id, release, { ...flags, scope })),
  );
}

async function onEachRelease(
  all: Work[],
  flags: Flags,
  action: (lab: ReleaseLab, work: Work) => Promise<void>,
): Promise<void> {
  const todo = all.filter(({ items, behaviours }) => items.length + behaviours.length > 0);
  if (todo.length === 0) return warn("Nothing to run.");
  const workshop = openWorkshop();
  for (const work of todo) {
    const started = Date.now();
    const lab = await openReleaseLab(workshop, work.platform, work.version, Number(flags.jobs));
    await action(lab, work).finally(lab.close);
    warn(`${work.platform} ${work.version} took ${Math.round((Date.now() - started) / 1000)} s`);
  }
}

async function printWork(lab: ReleaseLab, { version, behaviours, items }: Work): Promise<void> {
  const lines = [
    ...behaviours.map(async (each) => `${each.id}: ${JSON.stringify(await lab.measure(each))}`),
    ...items.map(async (item) => {
      const { outcome, saw } = await lab.sit(item);
      return `${outcome.padEnd(14)} ${item.key}${saw ? `: ${saw}` : ""}`;
    }),
  ];
  for (const line of lines) print(`${version} ${await line}`);
}

function withSelection(command: Command): Command {
  for (const name of ["recipe", "scope", "kind", "check", "tier", "behaviour"]) {
    command.option(`--${name} <names>`, "only these, or all", (names) => names.split(","));
  }
  const jobs = String(availableParallelism());
  return withFlags(command, "versions").option("--jobs <n>", "containers at once", jobs);
}

const program = new Command("npm run lab --");
program
  .command("image")
  .description("build the container image, if it is missing, and print its tag")
  .action(() => print(ensureImage(findEngine())));
program
  .command("releases")
  .description("write down the releases that the registry lists")
  .action(async () => {
    for (const id of PLATFORM_IDS)
      recordReleases(id, await publishedReleases(DRIVERS[id].npmPackage));
  });
withSelection(program.command("run"))
  .description("run checks and print their outcomes, writing no evidence")
  .action((flags: Flags) => onEachRelease(workOf(flags), flags, printWork));
withSelection(program.command("sweep"))
  .description("run what is missing or outdated, and write the evidence")
  .option("--again", "run what has a current result too")
  .action((flags: Flags) => {
    const work = flags.again ? workOf(flags) : workOf(flags).map(stillOwed);
    return onEachRelease(work, flags, (lab, each) => recordWork(lab, each, warn));
  });

await program.parseAsync().catch((error: unknown) => {
  warn(`error: ${messageOf(error)}`);
  process.exit(2);
});
