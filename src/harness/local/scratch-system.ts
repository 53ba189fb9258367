import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Platform } from "../../platforms/platform.ts";
import { findProgram } from "../../system/programs.ts";
import { findGitBash } from "../../system/shell-lines.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import type { RunSetup } from "../driver.ts";
import { DRIVERS } from "../drivers.ts";

/** What a CLI in a scratch copy gets of this machine. */
type ScratchSystem = Pick<RunSetup, "env" | "command" | "usesPowerShell">;

interface ScratchRequest {
  platform: Platform;
  /** The command that starts the CLI, in place of the one on PATH. */
  command?: string[];
  folder: string;
  home: string;
}

function preparePosix({ platform, command, folder, home }: ScratchRequest): ScratchSystem {
  const bin = join(folder, "bin");
  const program = join(bin, platform.program);
  mkdirSync(bin);
  if (command) {
    const script = `#!/bin/sh\nexec ${command.map(shellQuote).join(" ")} "$@"\n`;
    writeFileSync(program, script, { mode: 0o755 });
  } else {
    symlinkSync(findProgram(platform.program) ?? platform.program, program);
  }
  symlinkSync(process.execPath, join(bin, "node"));
  const PATH = `${bin}:/usr/bin:/bin`;
  return {
    command: [program],
    env: { HOME: home, PATH, SHELL: "/bin/bash", LANG: "C.UTF-8", TMPDIR: join(folder, "tmp") },
  };
}

/** Windows programs do not start without these. None says anything of the user. */
const WINDOWS_VARIABLES = ["SystemRoot", "SystemDrive", "ComSpec", "PATHEXT", "ProgramFiles"];

/** Whether a CLI's shell tool is PowerShell on this machine. */
export function usesPowerShellHere({ id }: Platform): boolean {
  return process.platform === "win32" && !(DRIVERS[id].prefersGitBash && findGitBash());
}

/** A link needs a privilege on Windows, so PATH names the programs' own folders. */
function prepareWindows({ platform, folder, home, ...request }: ScratchRequest): ScratchSystem {
  const command = request.command ?? [findProgram(platform.program) ?? platform.program];
  const others = ["git", "pwsh", "powershell", "cmd"].map((name) => findProgram(name));
  const folders = [process.execPath, command[0], ...others].flatMap((file) =>
    file ? dirname(file) : [],
  );
  const personal = {
    APPDATA: join(home, "AppData", "Roaming"),
    LOCALAPPDATA: join(home, "AppData", "Local"),
  };
  for (const each of Object.values(personal)) mkdirSync(each, { recursive: true });
  return {
    command,
    usesPowerShell: usesPowerShellHere(platform),
    env: {
      ...Object.fromEntries(WINDOWS_VARIABLES.map((name) => [name, process.env[name] ?? ""])),
      ...personal,
      HOME: home,
      USERPROFILE: home,
      PATH: [...new Set(folders)].join(delimiter),
      TEMP: join(folder, "tmp"),
      TMP: join(folder, "tmp"),
    },
  };
}

/** Makes the folders and launchers with which a CLI runs in a scratch copy. */
export function prepareScratchSystem(request: ScratchRequest): ScratchSystem {
  mkdirSync(join(request.folder, "tmp"), { recursive: true });
  return process.platform === "win32" ? prepareWindows(request) : preparePosix(request);
}
