#!/bin/sh
# Starts the abp-recipes runtime. Written by `abp-recipes install`.
install=${0%/*}
platform=$1 job=$2 part=${3:-1}
input=$(cat)

{{residentClient}}

# The hooks around a tool call first try the resident judge, which saves starting Node.
resident=
case $job in tool | changes | mask | shims)
  name=$install
  while [ "$name" != "${name#*/}" ]; do name=${name%%/*}%${name#*/}; done
  abp_ask "${XDG_STATE_HOME:-$HOME/.local/state}/abp-recipes/gates/resident/$name" $$ "$input" \
    "$install" "$platform" "$job" "$part" && { printf %s "$abp_answer"; exit 0; }
  resident=$?
  ;;
esac

# With the gate broken, the agent can still look at the cause and repair it.
fail() {
  [ "$job" != tool ] || ! printf %s "$input" | grep -Eq '{{repairCall}}' || exit 0
  printf '%s\n' "$1" >&2
  # shellcheck disable=SC2016 # The backticks are text.
  [ "$job" != tool ] || echo '{{repairAdvice}}' >&2
  exit 1
}

# Returns only if this Node is missing, too old or does not start.
run_on() {
  [ -x "$1" ] || return
  { error=$(printf %s "$input" | "$1" "$install/start.cjs" "$platform" "$job" "$part" "$resident" 2>&1 >&3); } 3>&1 && exit 0
  "$1" -e 'process.exit(parseInt(process.versions.node) < {{oldestNode}} ? 1 : 0)' >/dev/null 2>&1 &&
    fail "$(printf %s "$error" | cut -c -300 | head -n 8)"
}

set -f
IFS=:
for folder in $PATH; do run_on "$folder/node"; done
unset IFS
set +f

# A project may pin an old Node, and a CLI started from a desktop often lacks the version manager's PATH.
data=${XDG_DATA_HOME:-$HOME/.local/share}
for folder in \
  "${NVM_DIR:-$HOME/.nvm}"/versions/node/v[2-9][0-9].*/bin \
  "${VOLTA_HOME:-$HOME/.volta}"/tools/image/node/[2-9][0-9].*/bin \
  "${FNM_DIR:-$data/fnm}"/node-versions/v[2-9][0-9].*/installation/bin \
  "$HOME/Library/Application Support/fnm"/node-versions/v[2-9][0-9].*/installation/bin \
  "${MISE_DATA_DIR:-$data/mise}"/installs/node/[2-9][0-9].*/bin \
  "${ASDF_DATA_DIR:-$HOME/.asdf}"/installs/nodejs/[2-9][0-9].*/bin \
  "${NODENV_ROOT:-$HOME/.nodenv}"/versions/[2-9][0-9].*/bin \
  /opt/homebrew/bin /usr/local/bin /usr/bin; do
  run_on "$folder/node"
done
fail 'abp-recipes needs Node {{oldestNode}} or later, and found none. Put one on PATH: it need not come first.'
