// Runs `runtime.cjs` with the code that V8 compiled for it last time. A hook that has no resident judge
// then takes about half as long. A managed install does without, since the agent could write the cache.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { writeAtomically } from "../system/atomic-write.ts";
import { checksum } from "../system/checksum.ts";
import { readRegularFile } from "../system/regular-files.ts";
import { tryOrUndefined } from "../system/try-or-undefined.ts";
import { prepareFolder } from "./gates/gate-files.ts";
import { gatesFolder } from "./gates/state-paths.ts";
import { runtimeFile, runtimeStamp } from "./runtime-file.ts";

const [, start = "", platform, job] = process.argv;
const installFolder = dirname(start);
const filename = runtimeFile(installFolder);

// V8 checks only the length of the source. Each job has a cache, since only what ran is in it.
const stamp = runtimeStamp(installFolder);
const key = [filename, stamp, process.version, platform, job].join();
const cacheFile = join(gatesFolder(), "compiled", checksum(key));
const cachedData = tryOrUndefined(() => readRegularFile(cacheFile));

const source = readFileSync(filename, "utf8");
const script = new Script(`(function (require) {${source}\n})`, { filename, cachedData });

function storeCache(): void {
  if (runtimeStamp(installFolder) !== stamp) return;
  prepareFolder(cacheFile);
  writeAtomically(cacheFile, script.createCachedData(), "private");
}

if (!cachedData || script.cachedDataRejected) {
  process.once("exit", () => tryOrUndefined(storeCache));
}
script.runInThisContext()(require);
