import { pathSetFromGlobs } from "../kinds/gate/files/path-set.ts";
import type { Kind } from "../kinds/kind.ts";
import type { Rule } from "../model/policy.ts";
import { isExcepted, parsePattern } from "../shell/pattern.ts";
import { tryOrUndefined } from "../system/try-or-undefined.ts";
import { ANY_PLACE } from "./value-types/command.ts";

/** A name that only a wildcard matches. */
const ANY_NAME = "\u0001".repeat(9);

function coversCommands(except: string[], commands: string[]): boolean {
  const exceptions = except.flatMap((text) => parsePattern(text, ANY_PLACE) ?? []);
  return commands.every((text) => {
    const command = parsePattern(text, ANY_PLACE)?.command;
    if (!command) return false;
    // An exception covers only the operands that it names, so a longer command may still be stopped.
    const longer = { ...command, args: [...command.args, ANY_NAME] };
    return isExcepted(exceptions, command) && isExcepted(exceptions, longer);
  });
}

/** A shallow and a deep path that a glob names. */
function samplePaths(glob: string): string[] {
  const { home, projectRoot } = ANY_PLACE;
  const anchored = /\/./.test(glob) ? glob.replace(/^\.?\//, "") : `**/${glob}`;
  return ["", `${ANY_NAME}/${ANY_NAME}/`].map((folders) => {
    const path = anchored.replaceAll("**/", folders).replace(/\*+/g, ANY_NAME).replace(/\/$/, "");
    return path.startsWith("~/") ? home + path.slice(1) : `${projectRoot}/${path}`;
  });
}

function coversGlobs(except: string[], globs: string[]): boolean {
  const excepted = pathSetFromGlobs(except, [], {
    roots: [ANY_PLACE.projectRoot],
    home: ANY_PLACE.home,
  });
  return globs.every(
    (glob) =>
      except.includes(glob) ||
      (!/[?[{(]|^\/|\.\./.test(glob) && samplePaths(glob).every(excepted.has)),
  );
}

/** Whether a rule's `except` leaves nothing for the rule to apply to. */
export function exceptsEverything({ parameters }: Kind, params: Rule["params"]): boolean {
  const { except, command, path = ["*"] } = params;
  if (!except) return false;
  if (parameters.except?.type === "glob") return coversGlobs(except, path);
  return tryOrUndefined(() => command && coversCommands(except, command)) ?? false;
}
