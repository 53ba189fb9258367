import { accessSync, constants, readFileSync, renameSync } from "node:fs";
import { Script } from "node:vm";
import { attempt } from "./gates/attempt.ts";
import { codeCacheFile, store } from "./gates/state.ts";

/** The build puts the bundle of `main.ts` after this mark, in the same file, and gives its hash. */
const MARK = "\n//runtime ";
declare const RUNTIME_HASH: string;

/** V8 compiles a function at its first call, so a cache gets fuller over the first few runs. */
const RUNS_THAT_ADD = 5;

/** One byte counts the runs. Then the code stands twice, as V8 would run a damaged copy. */
function readCache(file: string): { runs: number; code: Buffer } | undefined {
  const bytes = readFileSync(file);
  const code = bytes.subarray(1, (bytes.length + 1) / 2);
  return code.equals(bytes.subarray(1 + code.length)) ? { runs: bytes[0] ?? 0, code } : undefined;
}

function writeCache(file: string, runs: number, code: Buffer): void {
  const draft = `${file}.${process.pid}`;
  if (store(draft, Buffer.concat([Buffer.of(runs), code, code]), "write")) renameSync(draft, file);
}

// Compiling the runtime takes longer than running it, so the compiled code is kept. Whoever can
// write that cache can change what a hook does, so an account that cannot write the runtime
// itself, as with a managed install, does without.
const job = process.argv[3];
const file = attempt(() => {
  accessSync(__filename, constants.W_OK);
  return codeCacheFile(`${RUNTIME_HASH}-${process.version}-${process.arch}-${job}`);
});
const cache = file ? attempt(() => readCache(file)) : undefined;
const own = readFileSync(__filename);
const source = own.toString("utf8", own.lastIndexOf(MARK) + MARK.length);
const script = new Script(source, { filename: "runtime", cachedData: cache?.code });
const runs = cache && !script.cachedDataRejected ? cache.runs : 0;
if (file && runs < RUNS_THAT_ADD) {
  process.once("exit", () => attempt(() => writeCache(file, runs + 1, script.createCachedData())));
}
script.runInThisContext()(require);
