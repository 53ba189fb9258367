#!/bin/sh
# Starts the abp-recipes runtime. Written by `abp-recipes install`.
runtime="${0%/*}/runtime.cjs"
set -- "$runtime" "$@"
command -v node >/dev/null 2>&1 && exec node "$@"

# A CLI started from a desktop or an editor often lacks the version manager's PATH.
for node in \
  "${VOLTA_HOME:-$HOME/.volta}/bin/node" \
  "${FNM_DIR:-$HOME/.local/share/fnm}/aliases/default/bin/node" \
  "$HOME/.local/share/mise/shims/node" \
  "$HOME/.asdf/shims/node" \
  "${NVM_DIR:-$HOME/.nvm}"/versions/node/v[2-9][0-9].*/bin/node \
  /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node; do
  [ -x "$node" ] && exec "$node" "$@"
done
echo "abp-recipes: Node was not found. Put Node 20 or later on PATH." >&2
exit 1
