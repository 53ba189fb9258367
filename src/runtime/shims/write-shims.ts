import { accessSync, chmodSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { writeAtomically } from "../../system/atomic-write.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import { stateVariables } from "../gates/state-paths.ts";
import type { HookContext } from "../hook-context.ts";
import { servedRules } from "../read-rules.ts";
import { usableResidentFolder } from "../resident/folder.ts";
import { functionShimsScript } from "./function-shims.ts";
import { type ShimSession, sessionPath, shimsFolder } from "./session.ts";
import { activationScript, type SessionShims, shimScript } from "./shim-script.ts";
import { shimNames, unwatchedGitSubcommands, watchingRules } from "./watched.ts";

/** The line that the shell's start file gets. The file that it reads follows the policy. */
export function activationLine(folder: string): string {
  const file = shellQuote(join(folder, "activate"));
  return `if [ "\${ABP_OFF-}" != 1 ] && [ -f ${file} ]; then . ${file}; fi`;
}

/** Differs once the rules, the install's place or its Node do. */
export function currentStamp({ installFolder }: HookContext): string {
  const { mtimeMs, size } = statSync(join(installFolder, "rules.json"));
  return [installFolder, process.execPath, mtimeMs, size].join(" ");
}

/** Writes a file for each program, and returns what puts them on PATH. Throws if they could not run. */
function writeShimFiles(
  { programs, unwatched, ...common }: SessionShims,
  resident?: string,
): string {
  const { folder } = common;
  if (folder.includes(":")) throw new Error(`${folder} has a colon, so it cannot be on PATH`);
  for (const program of programs) {
    const file = join(folder, "bin", program, program);
    const shim = { ...common, program, unwatched: program === "git" ? unwatched : [], resident };
    // A shim that exists keeps its mode, so that a running script never finds it unusable.
    writeAtomically(
      file,
      shimScript(shim),
      statSync(file, { throwIfNoEntry: false }) ? "usual" : "private",
    );
    chmodSync(file, 0o700);
    accessSync(file, constants.X_OK);
  }
  return activationScript(folder, programs);
}

/** Writes a shim for each program that the rules watch. Throws if they could not run. */
export function writeShims(context: HookContext, startFile: string): ShimSession {
  const { compiled, platform, projectRoot, installFolder, input } = context;
  const folder = shimsFolder(context);
  const place = { cwd: projectRoot, projectRoot, home: homedir() };
  const watching = watchingRules(servedRules(compiled, platform, "shims"), place);
  const commands = watching.flatMap((each) => each.commands);
  const programs = [...new Set(commands.flatMap(shimNames))];
  const shims: SessionShims = {
    node: process.execPath,
    programs,
    folder,
    installFolder,
    platform,
    scope: compiled.scope,
    env: stateVariables(),
    unwatched: unwatchedGitSubcommands(commands),
  };
  const activation =
    process.platform === "win32"
      ? functionShimsScript(shims)
      : writeShimFiles(shims, usableResidentFolder(context));
  writeAtomically(join(folder, "activate"), activation, "private");
  const session: ShimSession = {
    schema: 1,
    session: input.session,
    transcript: input.transcript,
    projectRoot,
    startFile,
    stamp: currentStamp(context),
    programs,
  };
  writeAtomically(sessionPath(folder), JSON.stringify(session), "private");
  return session;
}
