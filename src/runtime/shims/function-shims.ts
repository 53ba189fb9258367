// The shims of Git Bash are exported functions. A file on PATH would also be found by the programs of
// Windows: PowerShell cannot start a script, and a batch file that starts a `.cmd` file never resumes.
import { shellAssignments, shellQuote } from "../../system/shell-quote.ts";
import { passedVariable, REFUSED_STATUS, type SessionShims } from "./shim-script.ts";

/** Both installs may watch one program, so its function asks each that is there. */
const SCOPES = ["project", "user"];

/** Returns 1 for a call that must not run. A broken runtime lets the program run, as in `shimScript`. */
function judgeFunction(shims: SessionShims): string {
  const { node, programs, folder, installFolder, platform, scope, env, unwatched } = shims;
  const runtime = shellQuote(`${installFolder}/runtime.cjs`);
  const variables = shellAssignments({ ...env, NODE_OPTIONS: "" });
  const skipped = unwatched.map((subcommand) => `"git ${subcommand}" | `).join("");
  return `abp_judge_${scope}() {
  case "$1 \${2-}" in ${skipped}"") return 0 ;; esac
  case $1 in ${programs.join(" | ")}) ;; *) return 0 ;; esac
  [ -f ${runtime} ] || return 0
  local abp_answer abp_status=0
  abp_answer=$(${variables} ${shellQuote(node)} ${runtime} ${platform} shim ${shellQuote(folder)} "$@" </dev/null) || abp_status=$?
  [ $abp_status != ${REFUSED_STATUS} ] && [ $abp_status -le 128 ] || return 1
  [ $abp_status = 0 ] || echo "abp-recipes could not judge this call of $1. Run \\"abp-recipes install\\" again." >&2
  [ -z "$abp_answer" ] || ${passedVariable(scope)}=$abp_answer
}
export -f abp_judge_${scope}`;
}

function programFunction(program: string): string {
  const passed = SCOPES.map(passedVariable).map((name) => `${name}="\${${name}-}"`);
  const asks = SCOPES.map(
    (scope) =>
      `! declare -F abp_judge_${scope} >/dev/null || abp_judge_${scope} ${program} "$@" || return`,
  );
  // `sh` prints an error for an inherited function whose name is no identifier.
  const exported = /^[a-z_]\w*$/i.test(program) ? `\n  export -f ${program}` : "";
  // A function that is there already is the other install's, which is the same, or the user's own.
  return `if type -P ${program} >/dev/null && ! declare -F ${program} >/dev/null; then
  function ${program} {
    local -x ${passed.join(" ")}
    ${asks.join("\n    ")}
    command ${program} "$@"
  }${exported}
fi`;
}

/** What Git Bash runs first. It holds in the agent's line and in every bash or sh script that this starts. */
export function functionShimsScript(shims: SessionShims): string {
  if (shims.programs.length === 0) return "";
  return `${[judgeFunction(shims), ...shims.programs.map(programFunction)].join("\n")}\n`;
}
