import { join } from "node:path";
import { readRegularFile, writeRegularFile } from "../../system/regular-files.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { writeGateFile } from "../gates/gate-files.ts";
import type { HookContext } from "../hook-context.ts";
import { usableResidentFolder } from "../resident/folder.ts";
import { quickOutputScript } from "./quick-output.ts";
import { maskingFile } from "./state.ts";

/** The filter's exit code once it has passed on everything. With any other, the shell does that. */
export const FILTER_DONE = 64;

/** The descriptor on which the filter gets the output that the shell has read before it. */
export const READ_AHEAD_DESCRIPTOR = 3;

/** What the shell prints when the command has ended. A background job may keep the pipe open. */
export const endMark = (shellId: string): string => `\x1eabp-end-${shellId}\x1e\n`;

/** The variables that decide where the session's state is. The agent's shell may have other values. */
const STATE_VARIABLES = ["HOME", "XDG_STATE_HOME"];

/**
 * For bash and zsh. It runs the CLI's whole command line again in a child shell, behind the filter.
 * Redirecting this shell's own output would lose its end whenever the command uses `exec` or sets an
 * `EXIT` trap, since nothing would be left to wait for the filter.
 */
function filterScript(context: HookContext, runtime: string, token: string): string {
  const input = JSON.stringify({ session_id: context.input.session, cwd: context.projectRoot });
  const variables = STATE_VARIABLES.map((name) => `${name}=${shellQuote(process.env[name] ?? "")}`);
  const args = [context.platform, "mask", "filter", input];
  const filter = [process.execPath, runtime, ...args];
  const failed = shellQuote(maskingFile(context, "failed"));
  const resident = usableResidentFolder(context);
  const quickOutput = resident
    ? quickOutputScript(resident, `export ${variables.join(" ")}`, [context.installFolder, ...args])
    : "abp_pass_quick_output() { return 1; }";
  return String.raw`\unalias -a
set +eu
[ -z "$ZSH_VERSION" ] || { emulate zsh; unsetopt multios; }
abp_shell=$1 abp_line=$2 abp_end=$(printf '\036abp-end-%s\036' $$)
abp_run() {
  ABP_MASKED="$ABP_MASKED${token}" "$abp_shell" -c "$abp_line"
  abp_status=$?
  printf '%s\n' "$abp_end"
  [ "$1" = joined ] || printf '%s\n' "$abp_end" >&2
  return $abp_status
}
${quickOutput}
abp_print_ahead() { printf "%s$abp_zero" "$abp_ahead"; }
abp_copy_to_end() {
  while IFS= read -r abp_text; do
    case $abp_text in *"$abp_end") printf %s "${"$"}{abp_text%"$abp_end"}"; return 0 ;; esac
    printf '%s\n' "$abp_text"
  done
  printf %s "$abp_text"
  return 1
}
abp_filter() {
  abp_ahead= abp_zero=
  [ ! -e ${failed} ] && abp_pass_quick_output "$$$1" && return
  { abp_print_ahead | NODE_OPTIONS= ${variables.join(" ")} ${filter.map(shellQuote).join(" ")} $$ read-ahead ${READ_AHEAD_DESCRIPTOR}<&0 <&7 7<&-; } 7<&0
  abp_status=$?
  [ $abp_status != ${FILTER_DONE} ] || return 0
  printf '' >>${failed}
  # A filter that was killed has most likely printed the start already.
  [ $abp_status -le 128 ] || abp_ahead= abp_zero=
  abp_print_ahead | abp_copy_to_end || abp_copy_to_end
  { command cat <&7 & } 7<&0
} 2>/dev/null
abp_first_status='exit $((PIPESTATUS[0] + pipestatus[1]))'
if [ /dev/fd/1 -ef /dev/fd/2 ]; then
  abp_run joined 2>&1 | abp_filter out
  eval "$abp_first_status"
fi
( { abp_run 2>&1 >&7 7>&- | abp_filter err >&2 7>&-; eval "$abp_first_status"; } 7>&1 ) | abp_filter out
eval "$abp_first_status"
`;
}

/** Adds the filter to the file that the CLI runs before each shell command. Returns the files that it needs. */
export function setUpFilter(context: HookContext, setupFile: string): string[] {
  const runtime = join(context.installFolder, "runtime.cjs");
  const script = maskingFile(context, "filter.sh");
  const token = `:${context.compiled.scope}-${context.input.session.replace(/[^\w-]/g, "")}:`;
  if (!writeGateFile(script, filterScript(context, runtime, token), "write"))
    throw new Error(`${script} cannot be written`);

  const needs = [process.execPath, runtime, script];
  const commandLine = `"\${BASH_EXECUTION_STRING-}\${ZSH_EXECUTION_STRING-}"`;
  const canStart = [`[ -n ${commandLine} ]`, ...needs.map((path) => `[ -r ${shellQuote(path)} ]`)];
  const start = `if ${canStart.join(" && ")}; then . ${shellQuote(script)} "$0" ${commandLine}; fi`;
  const line = `case "\${ABP_MASKED-}" in *${token}*) ;; *) ${start} ;; esac\n`;
  const before = tryOrUndefined(() => readRegularFile(setupFile).toString()) ?? "";
  const separator = before === "" || before.endsWith("\n") ? "" : "\n";
  if (!before.includes(line)) writeRegularFile(setupFile, separator + line, "append");
  return [...needs, setupFile];
}
