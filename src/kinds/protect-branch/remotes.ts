import { workingFolder } from "../../shell/effects.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import type { ShellCommand } from "../../shell/line.ts";
import { operandTexts } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { findCommandRepository, findEnclosingCreatedTree } from "../gate/command-repository.ts";
import { readRemotes } from "../gate/git-config.ts";
import type { ParsedCall } from "../gate/parsed-call.ts";
import { findRepository } from "../gate/repository.ts";
import type { World } from "../gate/world.ts";

/** One spelling for a remote's address: `host/owner/name`, or an absolute path. */
function normalizeAddress(address: string, folder: string): string {
  const bare = address.replace(/^file:\/\//, "").replace(/\/?(\.git)?\/?$/, "");
  if (!/^[^/]+:/.test(bare)) return pathFrom(folder, bare);
  return bare.replace(/^(\w+:\/\/)?([^@/]+@)?([^:/]+)(:\d+\/|:\/?|\/)/, "$3/").toLowerCase();
}

/** The addresses of the project's remotes. */
export async function projectRemotes(world: World): Promise<string[]> {
  const remotes = await readRemotes(await findRepository(world.projectRoot, world), world);
  return [...remotes.values()].map((address) => normalizeAddress(address, world.projectRoot));
}

async function pushAddress(push: ShellCommand, parsed: ParsedCall, world: World): Promise<string> {
  const [, remote = "origin"] = operandTexts(parseInvocation(push));
  const created = findEnclosingCreatedTree(push, parsed);
  if (created?.how === "clone" && remote === "origin") {
    const [, source = ""] = operandTexts(parseInvocation(created.command));
    return normalizeAddress(source, workingFolder(created.command));
  }
  const repository = created ? undefined : await findCommandRepository(push, world);
  const address = (await readRemotes(repository, world)).get(remote) ?? remote;
  return normalizeAddress(address, workingFolder(push));
}

/** Whether a push from another repository, such as a second clone, goes to the project or its remote. */
export async function pushesToProject(
  push: ShellCommand,
  parsed: ParsedCall,
  world: World,
): Promise<boolean> {
  const address = await pushAddress(push, parsed, world);
  return address === world.projectRoot || (await projectRemotes(world)).includes(address);
}
