import { GIT_OPTIONS, GIT_SECONDS, resolvePolicyPath, type World } from "../../kinds/gate/world.ts";
import type { CompiledTarget } from "../../model/compiled-rules.ts";
import type { Rule } from "../../model/policy.ts";
import type { Reader } from "../../model/reader.ts";
import { normalizePath } from "../../system/paths.ts";
import type { Host } from "./host.ts";
import { listMany } from "./list-many.ts";
import { modFiles, type Root } from "./mod-files.ts";
import { runInMod } from "./mod-run.ts";

/** The installed rules and their locations. */
export interface Install {
  rules: Rule[];
  projectRoot: string;
  roots: Root[];
  policyFile: string;
  installFolder: string;
  target: CompiledTarget;
}

type ModWorld = Required<World>;

async function git(host: Host, cwd: string, args: string[]): Promise<string | undefined> {
  const result = await host
    .run(["env", "LC_ALL=C", "git", ...GIT_OPTIONS, ...args], {
      cwd,
      timeoutMs: GIT_SECONDS * 1000,
    })
    .catch(() => undefined);
  return result?.exitCode === 0 ? result.stdout : undefined;
}

function createReader(host: Host, { policyFile, target }: Install): Reader {
  return {
    policyFile,
    async ask(question) {
      const seconds = target.readerSeconds ?? question.seconds;
      const completion = await host.complete({ ...question, seconds });
      if (completion.isAnswered) return completion.text;
      throw new Error(`the model did not answer (${completion.reason})`);
    },
  };
}

/** The catalogue's linter keeps the kinds that would call this out of the mod's recipes. */
function needsProcess(): never {
  throw new Error("this rule needs a process, which the mod does not have");
}

/** The world of the mod, in which all I/O goes through the CLI. */
export function modWorld(host: Host, install: Install): ModWorld {
  const { projectRoot, policyFile, installFolder, target } = install;

  const place = { projectRoot: normalizePath(projectRoot), home: normalizePath(host.home) };
  const policyPaths = [policyFile, installFolder, ...target.guardedPaths];
  const guarded = policyPaths.map((path) => resolvePolicyPath(place, path));
  return {
    ...place,
    policyPaths,
    masksSecrets: false,
    maskFile: () => false,
    reachesShim: async () => false,
    ...modFiles(host, install.roots, guarded),
    listMany: (folders) => listMany(host, folders),
    git: (folder, args) => git(host, folder, args),
    run: (script, { cwd, seconds }) => runInMod(host, script, cwd, seconds),
    reader: createReader(host, install),
    findMatches: needsProcess,
    freshAfter: needsProcess,
    wasMet: needsProcess,
  };
}

/**
 * Wraps a world so that running a check or asking a model first waits for `isAllowed`. Reads go
 * ahead at once.
 */
export function guardSideEffects(isAllowed: () => Promise<boolean>, world: ModWorld): World {
  const ifAllowed = async <T>(act: () => Promise<T>): Promise<T> => {
    if (await isAllowed()) return act();
    throw new Error("the call was judged from the wrong folder");
  };
  return {
    ...world,
    run: (script, how) => ifAllowed(() => world.run(script, how)),
    reader: { ...world.reader, ask: (question) => ifAllowed(() => world.reader.ask(question)) },
  };
}
