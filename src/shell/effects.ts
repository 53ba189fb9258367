import type { Effect } from "./effect.ts";
import { invocationOf } from "./invocation.ts";
import type { ShellCommand, ShellLine } from "./line.ts";
import { listed, optionValues } from "./options.ts";
import { pathFrom } from "./paths.ts";
import { searchOf } from "./programs/find.ts";
import { inlineEffectsOf } from "./programs/inline-code.ts";
import { readsOf } from "./programs/reads.ts";
import { writesOf } from "./programs/writes.ts";

/** Programs that say something about their input without showing it. */
const SUMMARISERS = "wc cksum md5sum sha1sum sha256sum shasum";

/** The folder that a command's own paths start from, after `git -C`. */
export function folderOf(command: ShellCommand): string {
  if (command.program !== "git") return command.cwd;
  return optionValues(invocationOf(command).globals, "-C").reduce(pathFrom, command.cwd);
}

/** What a command's redirections do to files. Their paths start from its `cwd`. */
export function redirectEffectsOf({ program, redirects, output }: ShellCommand): Effect[] {
  return redirects.flatMap(({ access, path, takesOutput }): Effect[] => {
    if (access === "read") return listed(SUMMARISERS, program) ? [] : [{ access, path }];
    return [
      {
        access: "write",
        path,
        added: takesOutput ? output : "",
        removed: access === "append" ? "" : undefined,
      },
    ];
  });
}

/** What a command's program does to files, as far as its arguments tell. */
export function programEffectsOf(command: ShellCommand, line: ShellLine): Effect[] {
  if (command.program !== "find")
    return [...readsOf(command), ...writesOf(command), ...inlineEffectsOf(command)];
  const { found, deletes } = searchOf(command.args, line.globs);
  return deletes ? found.map((path) => ({ access: "delete", path })) : [];
}
