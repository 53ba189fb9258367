import type { Effect } from "./effect.ts";
import { parseInvocation } from "./invocation.ts";
import type { ShellCommand, ShellLine } from "./line.ts";
import { optionValues } from "./options.ts";
import { pathFrom } from "./paths.ts";
import { parseFind } from "./programs/find.ts";
import { inlineCodeEffects } from "./programs/inline-code.ts";
import { readEffects } from "./programs/reads.ts";
import { writeEffects } from "./programs/writes.ts";

/** The folder that a command's own paths start from, after `git -C`. */
export function workingFolder(command: ShellCommand): string {
  if (command.program !== "git") return command.cwd;
  return optionValues(parseInvocation(command).globals, "-C").reduce(pathFrom, command.cwd);
}

/** What a command's redirections do to files. Their paths start from its `cwd`. */
export function redirectEffects({ redirects, output }: ShellCommand): Effect[] {
  return redirects.flatMap(({ access, path, takesOutput }): Effect[] => {
    if (access === "read") return [{ access, path, asInput: true }];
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

/** What a command's program does to files, as far as its arguments show. */
export function programEffects(command: ShellCommand, line: ShellLine): Effect[] {
  if (command.program !== "find")
    return [...readEffects(command, line), ...writeEffects(command), ...inlineCodeEffects(command)];
  const { found, deletes } = parseFind(command.args, line.globs);
  return deletes ? found.map((path) => ({ access: "delete", path })) : [];
}
