import { parentAndName } from "../../../system/paths.ts";
import type { ParsedCall } from "../parsed-call.ts";
import type { World } from "../world.ts";
import { isIgnored } from "./ignored.ts";
import type { PathSet } from "./path-set.ts";

/** What tools leave beside a project's files, and make again when it is gone. */
export const CACHE_NAME =
  /^(__pycache__|\.(pytest|mypy|ruff)_cache|node_modules|\.turbo|\.parcel-cache|\.gradle|\.eslintcache|\.DS_Store|Thumbs\.db|.*\.(py[co]|tsbuildinfo|swp))$/;

/**
 * Whether a member of the set is a cache that git ignores, and is a member only because of a
 * folder above it. Other ignored files stay protected, since git could not bring them back.
 */
export async function isIgnoredCache(
  path: string,
  set: PathSet,
  parsed: ParsedCall,
  world: World,
): Promise<boolean> {
  let cache: string | undefined;
  let member = path;
  for (;;) {
    const [parent, name] = parentAndName(member);
    const isNamed = parent === member || set.literals.includes(member) || !set.has(parent);
    if (isNamed)
      return cache !== undefined && !CACHE_NAME.test(name) && isIgnored(cache, parsed, world);
    if (CACHE_NAME.test(name)) cache ??= member;
    member = parent;
  }
}
