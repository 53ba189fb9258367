import type { Invocation } from "../../shell/invocation.ts";
import { isKnown, UNKNOWN } from "../../shell/line.ts";
import { hasOption, operandTexts, optionValues } from "../../shell/options.ts";
import { findRepository } from "../gate/repository.ts";
import type { World } from "../gate/world.ts";
import { projectRemotes } from "./remotes.ts";

const ENDPOINT =
  /(?:^|\/)repos\/([^/]+\/[^/]+)\/(contents\/.*|git\/refs(?:\/heads\/(.+))?|merges)$/;

async function readDefaultBranch(world: World): Promise<string> {
  const repository = await findRepository(world.projectRoot, world);
  const text =
    repository && (await world.read(`${repository.commonFolder}/refs/remotes/origin/HEAD`));
  return /refs\/remotes\/origin\/(.+)/.exec(text ?? "")?.[1] ?? UNKNOWN;
}

/** False only when the project is on GitHub under other names than `owner/name`. */
async function mayBeProject(name: string, world: World): Promise<boolean> {
  const hosted = (await projectRemotes(world)).filter((address) => /^[^/]*github/.test(address));
  const isNamed = isKnown(name) && !/[{:]/.test(name);
  return (
    !isNamed ||
    hosted.length === 0 ||
    hosted.some((each) => each.endsWith(`/${name.toLowerCase()}`))
  );
}

/** The branch of the project that a `gh api` call writes to, if it does. */
export async function branchWrittenByApi(
  gh: Invocation,
  world: World,
): Promise<string | undefined> {
  const [subcommand, ...operands] = operandTexts(gh);
  if (subcommand !== "api") return undefined;
  const fields = optionValues(gh, "--raw-field --field");
  const hasBody = fields.length > 0 || hasOption(gh, "--input");
  const method = optionValues(gh, "--method").at(-1)?.toUpperCase() ?? (hasBody ? "POST" : "GET");
  const [, name, resource, ref] = operands.map((each) => ENDPOINT.exec(each)).find(Boolean) ?? [];
  if (method === "GET" || !name || !(await mayBeProject(name, world))) return undefined;

  const field = (key: string): string | undefined =>
    fields.findLast((each) => each.startsWith(`${key}=`))?.slice(key.length + 1);
  if (ref) return ref;
  if (resource === "git/refs") return field("ref")?.replace(/^refs\/heads\//, "") ?? UNKNOWN;
  if (resource === "merges") return field("base") ?? UNKNOWN;
  return field("branch") ?? (hasOption(gh, "--input") ? UNKNOWN : readDefaultBranch(world));
}
