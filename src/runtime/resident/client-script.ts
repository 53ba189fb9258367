const WAIT_SECONDS = 0.25;
/** How many times over a call waits once the resident judge has begun on it. */
const WAITS_ONCE_BEGUN = 8;

/** No call waits longer for the resident judge, with a margin for a busy machine. */
export const LONGEST_WAIT_MILLISECONDS = 1.5 * WAITS_ONCE_BEGUN * WAIT_SECONDS * 1000;

/** The last line of a whole answer. */
export const ANSWER_END = "abp-answered";

/** The exit codes of `abp_ask` on which its caller judges by itself. */
export const NOT_THERE = "1";
export const NO_ANSWER = "2";

/** A program of the system, and not a shim of it. */
const system = (program: string): string => `PATH=/usr/bin:/bin:\${PATH-} ${program}`;

/**
 * Defines `abp_ask FOLDER ID INPUT ARGUMENT…` for sh, bash and zsh, which puts a call to the resident
 * judge and leaves what it prints in `abp_answer`. `environment` prints the call's `export` lines.
 *
 * Each call makes its own two named pipes, so an answer cannot reach another caller. The resident removes
 * them as it begins on the call. sh cannot read with a time limit, so a second process ends the wait.
 */
export function residentClient(environment: string): string {
  return `abp_exchange() {
  abp_calls=$1/calls abp_pipe=$1/$2 abp_id=$2
  shift 2
  ${system("mkfifo")} -m 600 "$abp_pipe.in" "$abp_pipe.out" || return
  {
    # Opening it for writing first keeps the opening for reading from waiting.
    # shellcheck disable=SC2094
    exec 3<>"$abp_pipe.out" 4<"$abp_pipe.out" 3>&-
    echo "$abp_id" >"$abp_calls"
    { printf '%s\\000' $# "$PWD" "$@"; ${environment}; printf '\\000'; } >"$abp_pipe.in"
    while IFS= read -r abp_part; do printf '%s\\n' "$abp_part"; done <&4
  } &
  abp_asker=$!
  {
    trap 'kill -9 $!; wait; exit' TERM
    abp_waits=0
    while [ $abp_waits = 0 ] || { [ $abp_waits -lt ${WAITS_ONCE_BEGUN} ] && ! [ -p "$abp_pipe.in" ]; }; do
      ${system("sleep")} ${WAIT_SECONDS} &
      wait $!
      kill -0 $abp_asker || exit
      abp_waits=$((abp_waits + 1))
    done
    kill -9 $abp_asker
  } >/dev/null &
  wait $abp_asker
  kill $!
  wait
  ! [ -e "$abp_pipe.in" ] || ${system("rm")} -f "$abp_pipe.in" "$abp_pipe.out"
}
abp_can_ask() {
  # shellcheck disable=SC3067 # dash, bash, zsh and BusyBox all have -O.
  [ "\${ABP_RESIDENT-}" != 0 ] && [ -O "$1" ] && [ -p "$1/calls" ] && [ -O "$1/calls" ]
}
abp_ask() {
  abp_can_ask "$1" || return ${NOT_THERE}
  abp_answer=$(abp_exchange "$@" 2>/dev/null </dev/null) || :
  case $abp_answer in *?${ANSWER_END}) abp_answer=\${abp_answer%?${ANSWER_END}} ;; *) return ${NO_ANSWER} ;; esac
}`;
}
