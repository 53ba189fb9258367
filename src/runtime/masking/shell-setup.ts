import { readRegularFile, writeRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { writeGateFile } from "../gates/gate-files.ts";
import { stateVariables } from "../gates/state-paths.ts";
import type { HookContext } from "../hook-context.ts";
import { usableResidentFolder } from "../resident/folder.ts";
import { type Filter, filterScript, filterStartLine, neededFiles } from "./filter-script.ts";
import { maskingFile } from "./state.ts";

/** Adds the filter to the file that the CLI runs before each shell command. Returns the files that it needs. */
export function setUpFilter(context: HookContext, setupFile: string): string[] {
  const { installFolder, platform, input, compiled, projectRoot } = context;
  const filter: Filter = {
    node: process.execPath,
    installFolder,
    platform,
    input: JSON.stringify({ session_id: input.session, cwd: projectRoot }),
    token: `:${compiled.scope}-${input.session.replace(/[^\w-]/g, "")}:`,
    env: stateVariables(),
    failedFile: maskingFile(context, "failed"),
    resident: usableResidentFolder(context),
  };
  const script = maskingFile(context, "filter.sh");
  if (!writeGateFile(script, filterScript(filter), "write"))
    throw new Error(`${script} cannot be written`);

  const line = filterStartLine(filter, script);
  const before = tryOrUndefined(() => readRegularFile(setupFile).toString()) ?? "";
  const separator = before === "" || before.endsWith("\n") ? "" : "\n";
  if (!before.includes(line)) writeRegularFile(setupFile, separator + line, "append");
  return [...neededFiles(filter), script, setupFile];
}
