#!/bin/sh
# Runs a command with the project's dependencies installed and Node 24 first on PATH.
# The published CLI needs only Node 20; the tests, the lab, the site and the feed server need 24.
set -eu
cd "$(dirname "$0")/.."

[ -d node_modules/esbuild ] || npm ci >&2

if [ "$(node -p 'process.versions.node.split(".")[0]')" -lt 24 ]; then
  prefix="${XDG_CACHE_HOME:-$HOME/.cache}/abp-recipes/node24"
  if [ ! -x "$prefix/bin/node" ]; then
    installer=$(command -v micromamba || command -v mamba || command -v conda) || {
      echo "This needs Node 24. Put it on PATH, or install micromamba and run:" >&2
      echo "  micromamba create -y -p '$prefix' -c conda-forge nodejs=24" >&2
      exit 2
    }
    "$installer" create -y -q -p "$prefix" -c conda-forge nodejs=24 >&2
  fi
  PATH="$prefix/bin:$PATH"
fi

PATH="$PWD/node_modules/.bin:$PATH"
exec "$@"
