import { delimiter, join } from "node:path";
import { COMMON_PROGRAMS } from "../../policy/value-types/programs.ts";
import type { Machine } from "../diagnosis.ts";
import { listNames } from "../folders.ts";
import { similarNameFinder } from "./similar-names.ts";

/** Nearly any shorter word is one letter from some program on PATH. */
const MIN_RARE_NAME_LENGTH = 5;

/** Makes a look-up of the installed program that a missing one was probably meant as. */
export function meantProgramFinder({
  env,
  project,
}: Machine): (program: string) => string | undefined {
  const folders = [
    ...(env.PATH ?? env.Path ?? "").split(delimiter).filter(Boolean),
    join(project, "node_modules", ".bin"),
    join(project, ".venv", "bin"),
  ];
  const installed = new Set(
    folders
      .flatMap((folder) => listNames(folder))
      .map((name) => name.replace(/\.(exe|cmd|bat)$/i, "")),
  );
  const findCommon = similarNameFinder(
    [...installed].filter((name) => COMMON_PROGRAMS.has(name) && name.length > 2),
  );
  const findAny = similarNameFinder(installed);
  return (program) => {
    if (installed.has(program) || program.length < 3) return undefined;
    return (
      findCommon(program) ?? (program.length < MIN_RARE_NAME_LENGTH ? undefined : findAny(program))
    );
  };
}
