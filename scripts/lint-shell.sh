#!/bin/sh
# Checks the workflows with actionlint, and every shell script with ShellCheck.
set -eu
cd "$(dirname "$0")/.."

for program in actionlint shellcheck; do
  command -v $program >/dev/null || PATH="$(sh scripts/conda-program.sh $program $program):$PATH"
done
actionlint .github/workflows/*.yml
shellcheck .ci/run containers/*.sh scripts/*.sh
launcher='import("./src/lab/launchers.ts").then((each) => console.log(each.renderLauncher("hook.sh")))'
text=$(sh scripts/node24.sh node -e "$launcher")
printf '%s\n' "$text" | shellcheck -
