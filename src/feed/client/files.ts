import { join } from "node:path";
import { cacheFolder, configFolder, stateFolder } from "../../system/user-folders.ts";

/**
 * The signed copy is in the state folder, not the cache: after a lapse it cannot be fetched again.
 */
export const feedFiles = (): { subscription: string; signed: string; cache: string } => ({
  subscription: join(configFolder(), "feed.json"),
  signed: join(stateFolder(), "feed.jws"),
  cache: join(cacheFolder(), "feed-catalogue"),
});
