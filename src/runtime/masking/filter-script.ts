import { shellAssignments, shellQuote } from "../../system/shell-quote.ts";
import { quickOutputScript } from "./quick-output.ts";

/** The filter's exit code once it has passed on everything. With any other, the shell does that. */
export const FILTER_DONE = 64;

/** The descriptor on which the filter gets the output that the shell has read before it. */
export const READ_AHEAD_DESCRIPTOR = 3;

/** What the shell prints when the command has ended. A background job may keep the pipe open. */
export const endMark = (shellId: string): string => `\x1eabp-end-${shellId}\x1e\n`;

export interface Filter {
  node: string;
  installFolder: string;
  platform: string;
  /** The hook input that the filter is started with. */
  input: string;
  /** Marks a shell that is already behind this filter. */
  token: string;
  /** Variables that the runtime must get as the hooks do, whatever the agent's shell has set. */
  env: Record<string, string>;
  /** Created when the filter fails, so that the gate stops counting on it. */
  failedFile: string;
  /** The folder of the resident judge, for an install that may use one. */
  resident?: string;
}

export const neededFiles = ({ node, installFolder }: Filter): string[] => [
  node,
  `${installFolder}/runtime.cjs`,
];

/**
 * For bash and zsh. It runs the CLI's whole command line again in a child shell, behind the filter.
 * Redirecting this shell's own output would lose its end whenever the command uses `exec` or sets an
 * `EXIT` trap, since nothing would be left to wait for the filter.
 */
export function filterScript(given: Filter): string {
  const { installFolder, platform, input, token, resident } = given;
  const variables = shellAssignments(given.env);
  const args = [platform, "mask", "filter", input];
  const filter = [...neededFiles(given), ...args];
  const failed = shellQuote(given.failedFile);
  const quickOutput = resident
    ? quickOutputScript(resident, `export ${variables}`, [installFolder, ...args])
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
  { abp_print_ahead | NODE_OPTIONS= ${variables} ${filter.map(shellQuote).join(" ")} $$ read-ahead ${READ_AHEAD_DESCRIPTOR}<&0 <&7 7<&-; } 7<&0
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

/** The line of the shell's start file that runs `filterScript`, which is stored in `script`. */
export function filterStartLine(filter: Filter, script: string): string {
  const commandLine = `"\${BASH_EXECUTION_STRING-}\${ZSH_EXECUTION_STRING-}"`;
  const areThere = [...neededFiles(filter), script].map((path) => `[ -r ${shellQuote(path)} ]`);
  const canStart = [`[ -n ${commandLine} ]`, ...areThere].join(" && ");
  const start = `if ${canStart}; then . ${shellQuote(script)} "$0" ${commandLine}; fi`;
  return `case "\${ABP_MASKED-}" in *${filter.token}*) ;; *) ${start} ;; esac\n`;
}
