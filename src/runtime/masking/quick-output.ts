import { shellQuote } from "../../system/shell-quote.ts";
import { residentClient } from "../resident/client-script.ts";

const QUICK_SECONDS = 0.05;
const MAX_BYTES = 16 * 1024;

/**
 * Defines `abp_pass_quick_output ID` for bash and zsh. It succeeds if the command ends within a moment and
 * the resident judge finds no secret in its output, which is then printed with no filter started. If not,
 * `abp_ahead` has what was read, and `abp_zero` a zero byte that followed it, as a `printf` format.
 *
 * Before 5.2, bash's `read` can lose text when it times out, so there nothing is read.
 */
export function quickOutputScript(resident: string, exports: string, args: string[]): string {
  return String.raw`${residentClient(`printf %s ${shellQuote(exports)}`)}
abp_read_ahead() {
  if [ -n "$ZSH_VERSION" ]; then
    zmodload zsh/system || return
    for abp_count in {1..20}; do
      sysread -t ${QUICK_SECONDS / 2} abp_part || { [ $? = 5 ] && [[ $abp_ahead != *$'\0'* ]]; return; }
      abp_ahead+=$abp_part
      [ ${"$"}{#abp_ahead} -lt ${MAX_BYTES} ] || break
    done
    return 1
  fi
  ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 502)) || return
  IFS= read -r -d '' -n ${MAX_BYTES} -t ${QUICK_SECONDS} abp_ahead
  case $? in
    0) [ ${"$"}{#abp_ahead} = ${MAX_BYTES} ] || abp_zero='\000'; return 1 ;;
    1) return 0 ;;
    *) return 1 ;;
  esac
}
abp_pass_quick_output() {
  local LC_ALL=C
  abp_can_ask ${shellQuote(resident)} && abp_read_ahead || return
  abp_text=${"$"}{abp_ahead%"$abp_end"$'\n'}
  [ "$abp_text" != "$abp_ahead" ] || return
  [ -z "$abp_text" ] || abp_ask ${shellQuote(resident)} "$1" "$abp_text" ${args.map(shellQuote).join(" ")} || return
  printf %s "$abp_text"
  return 0
}`;
}
