import type { Rule } from "../../model/policy.ts";
import { listBelow } from "../gate/files/listing.ts";
import { pathSetFromGlobs } from "../gate/files/path-set.ts";
import { firstCheckFailure } from "../gate/run-checks.ts";
import type { ListTracked } from "../gate/turn-end.ts";
import type { World } from "../gate/world.ts";
import type { TurnEndRole } from "../role.ts";

export async function describeFiles(
  { params }: Rule,
  root: string,
  listTracked: ListTracked,
  world: World,
): Promise<string> {
  const all = (await listTracked(root)) ?? (await listBelow(root, world)).paths;
  const named =
    params.path && pathSetFromGlobs(params.path, [], { roots: [root], home: world.home });
  const lines: string[] = [];
  for (const path of all.filter((each) => named?.has(each) ?? true).sort()) {
    const entry = await world.stat(path);
    if (entry?.isFolder === false) lines.push(`${path} ${entry.size} ${entry.modified}`);
  }
  return lines.join("\n");
}

export const DEADLINE_SECONDS = 300;

export const decideCheckBeforeDone: TurnEndRole["decide"] = async (rule, root, run) => {
  const failure = await firstCheckFailure(rule, run, { cwd: root, seconds: DEADLINE_SECONDS });
  return failure
    ? { outcome: "refuse", reason: failure, instead: "mend what it reports before you finish." }
    : { outcome: "met", reason: "The check passed." };
};
