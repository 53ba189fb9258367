import { isKnown, type ShellCommand, UNKNOWN } from "../line.ts";
import { hasOption, isListed, operandTexts, splitArguments } from "../options.ts";
import { pathFrom } from "../paths.ts";
import { assign, forgetVariables, setPossibleFolders, type WalkState } from "./scope.ts";

export const DECLARATIONS = "export declare typeset local readonly";

function changeFolder({ program, args }: ShellCommand, { scope, line }: WalkState): void {
  const [target = scope.variables.get("HOME")?.values[0] ?? UNKNOWN] = operandTexts(
    splitArguments(args),
  );
  const before = scope.folders;
  if (program === "popd") {
    setPossibleFolders(scope, scope.folderStack.at(-1) ?? [UNKNOWN]);
    scope.folderStack = scope.folderStack.slice(0, -1);
  } else if (target === "-") {
    setPossibleFolders(scope, scope.variables.get("OLDPWD")?.values ?? [UNKNOWN]);
  } else {
    const path = line.globs.has(target) ? UNKNOWN : target;
    setPossibleFolders(
      scope,
      before.map((folder) => pathFrom(folder, path)),
    );
  }
  if (program === "pushd") scope.folderStack = [...scope.folderStack.slice(-15), before];
  assign(scope, "OLDPWD", before);
}

function declare({ program, args }: ShellCommand, { scope, exportedFunctions }: WalkState): void {
  const flags = args.filter((arg) => arg.startsWith("-")).join("");
  if (flags.includes("f")) for (const arg of args) exportedFunctions.add(isKnown(arg) ? arg : "*");
  // With these flags, a variable's value can differ from the text assigned to it.
  if (/[nilu]/.test(flags) || args.some((arg) => arg.startsWith(UNKNOWN))) {
    forgetVariables(scope);
    return;
  }
  const exported = program === "export" || flags.includes("x");
  for (const arg of args) {
    const [, name, value] = /^(\w+)(?:=(.*))?$/s.exec(arg) ?? [];
    if (!name) continue;
    const kept = program === "local" ? undefined : scope.variables.get(name)?.values;
    assign(scope, name, value === undefined ? (kept ?? [UNKNOWN]) : [value], exported);
  }
}

/** Applies what a command does to the shell that runs it. */
export function applyBuiltin(command: ShellCommand, state: WalkState): void {
  const { program, args } = command;
  const { scope } = state;
  if (isListed("cd pushd popd", program)) changeFolder(command, state);
  else if (isListed(DECLARATIONS, program)) declare(command, state);
  else if (isListed("source . let", program) || !isKnown(program)) forgetVariables(scope);
  else if (program === "alias" && args.length > 0) state.line.doubts.add("it defines an alias");
  else if (program === "shift") {
    const values = scope.variables.get("@")?.values ?? [UNKNOWN];
    const isCounted = values.every(isKnown) && args.every(isKnown);
    assign(scope, "@", isCounted ? values.slice(Number(args[0] ?? 1)) : [UNKNOWN]);
  } else if (program === "set") {
    const parsed = splitArguments(args, { values: "-o", optionsFirst: true });
    if (hasOption(parsed, "-a") || args.includes("allexport")) state.exportedFunctions.add("*");
    const values = operandTexts(parsed).filter((value) => !/^\+[a-z]+$/.test(value));
    if (values.length > 0 || args.includes("--")) assign(scope, "@", values);
  } else if (
    isListed("read unset mapfile readarray getopts", program) ||
    (program === "printf" && args[0] === "-v")
  ) {
    for (const name of args) if (/^\w+$/.test(name)) assign(scope, name, [UNKNOWN]);
  }
}
