import type { GitQuery } from "../../../shell/effect.ts";
import { isKnown } from "../../../shell/line.ts";
import { joinPath, normalizePath } from "../../../system/paths.ts";
import type { ParsedCall } from "../parsed-call.ts";
import { findRepository } from "../repository.ts";
import type { World } from "../world.ts";
import type { Listing } from "./listing.ts";
import { isOutOfTime } from "./walk.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

function unquote(path: string): string {
  if (!path.startsWith('"')) return path;
  return path.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

/** The paths that git lists for these queries, which are run in `folder`. */
export async function listWithGit(
  queries: GitQuery[],
  folder: string,
  parsed: ParsedCall,
  world: World,
): Promise<Listing> {
  const listing: Listing = { paths: [], complete: true };
  const real = await world.realPath(folder);
  const top = (await findRepository(real, world))?.root;
  if (!top) return listing;
  for (const { args, prints } of queries) {
    const output =
      args.every(isKnown) && !isOutOfTime(parsed) ? await world.git?.(folder, args) : undefined;
    if (output === undefined) listing.complete = false;
    else if (prints === "names") {
      for (const name of new Set(output.split("\0")))
        if (name) listing.paths.push(joinPath(top, name));
    } else {
      for (const [name] of output.matchAll(/(?<=^Would remove ).*/gm)) {
        listing.paths.push(normalizePath(`${real}/${unquote(name)}`));
      }
    }
  }
  return listing;
}
