import { shellQuote } from "../../system/shell-quote.ts";
import type { World } from "./world.ts";

const LOGIN_SECONDS = 5;

/** A CLI that was started from a terminal has the person's PATH already, so no shell is asked. */
const PRINT_LOGIN_PATH = `[ "\${TERM:-dumb}" = dumb ] && [ -x "$SHELL" ] || exit 1
"$SHELL" -ilc 'echo; printf abp-path=; printenv PATH' </dev/null 2>/dev/null |
  sed -n 's/^abp-path=//p' | cut -c 1-1900`;

/** Git sets these for a hook or an alias, which may be what started the CLI. */
const GIT_VARIABLES = "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_PREFIX";

/** They stay where git needs them to find the project's repository. */
const UNSET_GIT_VARIABLES = `if [ -n "$GIT_DIR$GIT_WORK_TREE$GIT_INDEX_FILE$GIT_COMMON_DIR" ] &&
  (unset ${GIT_VARIABLES}; git rev-parse) 2>/dev/null; then unset ${GIT_VARIABLES}; fi`;

let loginPath: string | undefined;

/** The PATH of the person's own shell, or "" if it is not needed or cannot be read. */
export async function findLoginPath(run: NonNullable<World["run"]>): Promise<string> {
  if (loginPath === undefined) {
    const { passed, output } = await run(PRINT_LOGIN_PATH, { cwd: "/", seconds: LOGIN_SECONDS });
    loginPath = passed ? output.trim() : "";
  }
  return loginPath;
}

/** Folders that were put before the system's own on purpose, as for a virtualenv, stay first. */
function addToPath(folders: string): string {
  return `abp_all=":$PATH:"; abp_first=\${abp_all%%:/usr/bin:*}; abp_first=\${abp_first%:}
PATH=$abp_first:${shellQuote(folders)}\${abp_all#"$abp_first"}; PATH=\${PATH#:}; export PATH="\${PATH%:}"`;
}

/** Code for `sh` that runs `setup`, and then a check as it would run in a person's terminal. */
export function asByHand(script: string, path: string, setup: string): string {
  return [
    path && addToPath(path),
    UNSET_GIT_VARIABLES,
    setup,
    "abp_shell=$(command -v bash) || abp_shell=sh",
    `"$abp_shell" -c ${shellQuote(script)} </dev/null`,
  ].join("\n");
}
