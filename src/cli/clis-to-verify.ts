import { checkedCli } from "../doctor/checked-clis.ts";
import { thisMachine } from "../doctor/this-machine.ts";
import type { Catalogue } from "../model/catalogue-schema.ts";
import type { Platform } from "../platforms/platform.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { type NamedVersions, namedVersions } from "../platforms/version-flags.ts";
import { findPlatform } from "../resolver/resolve.ts";
import { InputError } from "../system/errors.ts";
import { warn } from "../system/output.ts";
import { findProgram } from "../system/programs.ts";
import { chooseRelease, fetchCli } from "../verify/fetched-cli.ts";
import type { Installed } from "../verify/installed.ts";
import type { VerifyRequest } from "../verify/verify.ts";
import type { SharedFlags } from "./flags.ts";
import { detectedVersions } from "./targets.ts";

type CliToVerify = Pick<VerifyRequest, "cli" | "command">;

function findOwnClis(served: Platform[], catalogue: Catalogue): CliToVerify[] {
  const found = detectedVersions().filter(({ platform }) => served.includes(platform));
  const absent = served.filter((each) => !found.some(({ platform }) => platform === each));
  const programs = absent.map(({ program }) => program).join(", ");
  if (found.length === 0) {
    throw new InputError(
      `verify runs your own CLI, and none is on PATH (${programs}). To fetch one, name it: --${absent[0]?.flag} latest`,
    );
  }
  if (absent.length > 0) warn(`Not verified, since it is not on PATH: ${programs}.`);
  return found.map((each) => ({ cli: checkedCli(catalogue, thisMachine(), each, "detected") }));
}

async function fetchNamedClis(named: NamedVersions, catalogue: Catalogue): Promise<CliToVerify[]> {
  const clis: CliToVerify[] = [];
  for (const { platform, version: asked } of named) {
    const version = await chooseRelease(platform, asked, findPlatform(catalogue, platform.id));
    warn(`Getting ${platform.name} ${version}…`);
    // As in `doctor`, nobody is expected to have trusted this folder in a CLI that is not here.
    const origin = findProgram(platform.program) ? "named" : "assumed";
    const cli = checkedCli(catalogue, thisMachine(), { platform, version }, origin);
    clis.push({ cli, command: await fetchCli(platform, version) });
  }
  return clis;
}

/** The releases that the flags name or, with none named, the install's CLIs that are on PATH. */
export async function findClisToVerify(
  flags: SharedFlags,
  { lock }: Installed,
  catalogue: Catalogue,
): Promise<CliToVerify[]> {
  const served = Object.values(PLATFORMS).filter(({ id }) =>
    lock.targets.some((each) => each.platform === id),
  );
  const named = namedVersions(flags);
  const unserved = named.find(({ platform }) => !served.includes(platform))?.platform;
  if (unserved) {
    throw new InputError(
      `Nothing is installed for ${unserved.name}. Run "abp-recipes install --${unserved.flag} latest" first.`,
    );
  }
  return named.length > 0 ? fetchNamedClis(named, catalogue) : findOwnClis(served, catalogue);
}
