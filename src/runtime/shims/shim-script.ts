import { shellAssignments, shellQuote } from "../../system/shell-quote.ts";
import { residentClient } from "../resident/client-script.ts";

/** The runtime's exit code for a command that must not run. */
export const REFUSED_STATUS = 77;

/** Holds the ids of the rules that a program has passed, which what it starts need not pass again. */
export const passedVariable = (scope: string): string => `ABP_SHIM_PASSED_${scope.toUpperCase()}`;

interface Shim {
  node: string;
  program: string;
  /** The session's folder of shims. */
  folder: string;
  installFolder: string;
  platform: string;
  scope: string;
  /** Variables that the runtime must get as the hooks do, whatever a script has set. */
  env: Record<string, string>;
  /** The git subcommands that need no judging. */
  unwatched: string[];
  /** The folder of the resident judge, for an install that may use one. */
  resident?: string;
}

/** What all the shims of a session are made from. */
export type SessionShims = Omit<Shim, "program" | "resident"> & { programs: string[] };

function needsJudging(unwatched: string[]): string {
  if (unwatched.length === 0) return "abp_is_watched() { :; }";
  return `abp_is_watched() {
  while [ $# -gt 0 ]; do
    case $1 in
      -C | -c | --git-dir | --work-tree | --namespace | --config-env | --attr-source) [ $# -gt 1 ] || break; shift ;;
      -*) ;;
      ${unwatched.join(" | ")}) break ;;
      *) return 0 ;;
    esac
    shift
  done
  return 1
}`;
}

/** Defines `abp_judge`, which leaves the ids of the passed rules in `abp_answer`. */
function judging(shim: Shim, runtime: string): string {
  const { node, program, folder, installFolder, platform, env, resident } = shim;
  const variables = shellAssignments({ ...env, NODE_OPTIONS: "" });
  const args = `${platform} shim ${shellQuote(folder)} ${program} "$@"`;
  const byItself = `abp_answer=$(${variables} ${shellQuote(node)} ${runtime} ${args} </dev/null)`;
  if (!resident) return `abp_judge() { ${byItself}; }`;
  return `${residentClient(`export ${variables}; export -p`)}
abp_judge() {
  abp_ask ${shellQuote(resident)} $$ '' ${shellQuote(installFolder)} ${args} ||
    ${byItself}
}`;
}

/**
 * The text of one program's shim. It starts nothing from PATH, since any program may have a shim. A version
 * manager's shim may look the program up again, so a call that comes back goes to the next one on PATH.
 * A broken runtime lets the program run, because the gate then passes only the calls that repair it.
 */
export function shimScript(shim: Shim): string {
  const { program, folder, installFolder, scope, unwatched } = shim;
  const lastCall = `ABP_SHIM_CALL_${scope.toUpperCase()}`;
  const tried = `ABP_SHIM_TRIED_${scope.toUpperCase()}`;
  const runtime = shellQuote(`${installFolder}/runtime.cjs`);
  return `#!/bin/sh
# Judges a call by ABP.md, then becomes the real program. Written by abp-recipes.
${needsJudging(unwatched)}
${judging(shim, runtime)}
abp_own=${shellQuote(`${folder}/bin/${program}`)}
abp_call="${program} \${PWD-} $*"
[ \${#abp_call} -lt 4000 ] || abp_call="${program} \${PWD-} $# \${#abp_call}"
abp_tried=
[ "\${${lastCall}-}" != "$abp_call" ] || abp_tried=\${${tried}-}

abp_real= abp_again= abp_all=":\${PATH-}:"
for abp_rest in "\${abp_all#*:"$abp_own":}" "\${abp_all#:}"; do
  while [ -z "$abp_real" ] && [ -n "$abp_rest" ]; do
    abp_file=\${abp_rest%%:*} abp_rest=\${abp_rest#*:}
    abp_file=\${abp_file:-.}/${program}
    [ -f "$abp_file" ] && [ -x "$abp_file" ] && ! [ "$abp_file" -ef "$abp_own/${program}" ] || continue
    case "$abp_tried:" in *":$abp_file:"*) abp_again=$abp_file ;; *) abp_real=$abp_file ;; esac
  done
  abp_real=\${abp_real:-$abp_again}
done
[ -n "$abp_real" ] || { echo "${program}: command not found" >&2; exit 127; }

if [ -z "$abp_tried" ] && [ -f ${runtime} ] && abp_is_watched "$@"; then
  abp_status=0
  abp_judge "$@" || abp_status=$?
  [ $abp_status != ${REFUSED_STATUS} ] || exit 1
  [ $abp_status -le 128 ] || exit $abp_status
  [ $abp_status = 0 ] || echo 'abp-recipes could not judge this call of ${program}. Run "abp-recipes install" again.' >&2
  [ -z "$abp_answer" ] || export ${passedVariable(scope)}="$abp_answer"
fi
export ${lastCall}="$abp_call" ${tried}="$abp_tried:$abp_real"
exec "$abp_real" "$@"
`;
}

/** What the agent's shell runs first. A program that is not installed must not seem to be, so each has a folder. */
export function activationScript(folder: string, programs: string[]): string {
  const lines = programs.map((program) => {
    const own = shellQuote(`${folder}/bin/${program}`);
    return `if command -v ${program} >/dev/null 2>&1; then export PATH=${own}:"$PATH"; fi`;
  });
  return `${lines.join("\n")}\n`;
}
