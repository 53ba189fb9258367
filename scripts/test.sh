#!/bin/sh
# The linters, the type checker and the tests. With --full, the whole catalogue runs on real CLIs.
set -eu
cd "$(dirname "$0")/.."

sh scripts/system-packages.sh
npm run --silent lint
npm run --silent typecheck
npm run --silent prepare
export ABP_BUILT=1
npm run --silent test:unit
npm run --silent test:cli
npm run --silent test:site
npm run --silent test:shop
if [ "${1:-}" = --full ]; then
  npm run --silent test:soak
  if [ "$(id -u)" = 0 ]; then
    sh scripts/test-exfat.sh
  else
    echo "Not run, since it needs root: sh scripts/test-exfat.sh" >&2
  fi
  npm run --silent test:recipes
else
  npm run --silent test:recipes -- every-kind
fi
