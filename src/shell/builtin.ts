// A cmdlet, or a command of cmd, joins a line as the POSIX command that does the same. So one rule
// on `rm -rf` holds for `Remove-Item -Recurse -Force` and `rd /s /q`, and the decisions know one set of programs.
import { applyBuiltin } from "./bash/builtins.ts";
import { countWork, type WalkState } from "./bash/scope.ts";
import { LimitError, MAX_WORDS, STEP_COST } from "./limits.ts";
import { type Redirect, type ShellCommand, type Sink, UNKNOWN } from "./line.ts";
import { isListed } from "./options.ts";
import { pathFrom } from "./paths.ts";

export interface Equivalent extends Partial<Pick<ShellCommand, "output" | "sink" | "cmdlet">> {
  /** With none, it passes on what it reads. */
  words: string[];
  /** The files that take its output. */
  writes?: string[];
  appends?: boolean;
}

export const withSlashes = (path: string): string => path.replaceAll("\\", "/");

/** Records a path as a glob if it has a wildcard. On Windows, `*` matches a leading dot. */
export function noteWildcards(path: string, { line }: WalkState): void {
  if (!/[*?]|\[[^[\]]+\]/.test(path) || line.globs.has(path)) return;
  const pattern = withSlashes(path)
    .replace(/[{}()!+@|]/g, "\\$&")
    .replace(/\*+/g, "*")
    .replace(/(?<=^|\/)\*\.\*$/, "*");
  line.globs.set(path, { pattern, dot: true, anyCase: true });
}

export function fileSink(paths: string[], { scope }: WalkState): Sink {
  return {
    to: "files",
    paths: scope.folders.flatMap((folder) => paths.map((path) => pathFrom(folder, path))),
  };
}

/** Adds a command that the shell carries out itself, once for each folder that it may be in. */
export function addBuiltin(
  equivalent: Equivalent,
  given: Redirect[],
  state: WalkState,
): ShellCommand[] {
  const { words, writes = [], appends, output = UNKNOWN, cmdlet } = equivalent;
  const { line, scope, input, via, pipedFrom, elsewhere } = state;
  if (words.length > MAX_WORDS) throw new LimitError(`a command has over ${MAX_WORDS} words`);
  countWork(
    state,
    (10 * words.length + STEP_COST) * scope.folders.length + output.length * (1 + writes.length),
  );

  const [program = "", ...args] = words;
  const access = appends ? "append" : "write";
  const redirects = [
    ...given,
    ...writes.map((path): Redirect => ({ access, path, takesOutput: true })),
  ];
  const sink = writes.length > 0 ? fileSink(writes, state) : (equivalent.sink ?? state.sink);
  const shared = { program, word: program, args, cmdlet, env: {}, input, output, sink, redirects };
  const added = scope.folders.map(
    (cwd): ShellCommand => ({ ...shared, cwd, via, pipedFrom, elsewhere }),
  );
  line.commands.push(...added);
  for (const { cwd } of added) {
    for (const redirect of redirects.filter(({ takesOutput }) => takesOutput)) {
      const file = pathFrom(cwd, redirect.path);
      const kept = redirect.access === "append" ? (line.written.get(file) ?? "") : "";
      line.written.set(file, kept + output);
    }
  }
  if (added[0] && isListed("cd pushd popd", program)) applyBuiltin(added[0], state);
  return added;
}
