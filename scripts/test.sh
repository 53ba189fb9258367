#!/bin/sh
# Everything that must pass: the linters, the type checker and all the tests.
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
npm run --silent test:recipes
