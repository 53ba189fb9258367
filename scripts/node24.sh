#!/bin/sh
# Runs a command with the project's dependencies installed and Node 24 first on PATH.
# The published CLI needs only Node 20; the tests, the lab, the site and the feed server need 24.
set -eu
cd "$(dirname "$0")/.."

[ -d node_modules/esbuild ] || npm ci >&2

if [ "$(node -p 'process.versions.node.split(".")[0]')" -lt 24 ]; then
  folder=$(sh scripts/conda-program.sh node24 nodejs=24)
  PATH="$folder:$PATH"
fi

PATH="$PWD/node_modules/.bin:$PATH"
exec "$@"
