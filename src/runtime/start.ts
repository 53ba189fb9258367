import { accessSync, constants } from "node:fs";
import { Script } from "node:vm";
import { readCodeCache, writeCodeCache } from "./code-cache.ts";
import { attempt } from "./gates/attempt.ts";
import { codeCacheFile } from "./gates/state.ts";

/** The build adds this function. Its whole body is a comment that holds the bundle of `main.ts`. */
declare function embeddedRuntime(): void;
declare const RUNTIME_HASH: string;

/** V8 compiles a function at its first call, so a cache gets fuller over the first few runs. */
const RUNS_THAT_ADD = 5;

// Compiling the runtime takes longer than running it, so the compiled code is kept. Whoever can
// write that cache can change what a hook does, so an account that cannot write the runtime
// itself, as with a managed install, does without.
const job = process.argv[3];
const file = attempt(() => {
  accessSync(__filename, constants.W_OK);
  return codeCacheFile(`${RUNTIME_HASH}-${process.version}-${process.arch}-${job}`);
});
const cache = file ? attempt(() => readCodeCache(file)) : undefined;
const text = embeddedRuntime.toString();
const source = text.slice(text.indexOf("//") + 2, text.lastIndexOf("\n"));
const script = new Script(source, { filename: "runtime", cachedData: cache?.code });
const runs = cache && !script.cachedDataRejected ? cache.runs : 0;
if (file && runs < RUNS_THAT_ADD) {
  process.once("exit", () =>
    attempt(() => writeCodeCache(file, { code: script.createCachedData(), runs: runs + 1 })),
  );
}
script.runInThisContext()(require);
