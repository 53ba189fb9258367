import { shellQuote } from "../../system/shell-quote.ts";
import type { Staging } from "../gate/staging.ts";

/**
 * Stands in for `git` on the check's PATH. An exported `GIT_INDEX_FILE` would also reach the
 * repositories that a test suite makes, so this sets it only for a command on the project's own.
 */
const GIT_WRAPPER = `#!/bin/sh
folder=\${0%/*}/..
{ IFS= read -r git; IFS= read -r own; } <"$folder/paths"
is_own() {
  left=$#
  while [ "$left" -gt 0 ]; do
    case $1 in
      -C | --git-dir) set -- "$@" "$1" "$2"; taken=2 ;;
      --git-dir=*) set -- "$@" "$1"; taken=1 ;;
      -c | --work-tree | --namespace | --config-env) taken=2 ;;
      -*) taken=1 ;;
      init | clone | worktree) return 1 ;;
      *) shift "$left"; [ "$("$git" "$@" rev-parse --absolute-git-dir 2>/dev/null)" = "$own" ]; return ;;
    esac
    [ "$left" -gt "$taken" ] || return 1
    shift "$taken"; left=$((left - taken))
  done
  return 1
}
if [ -z "$GIT_INDEX_FILE" ] && is_own "$@"; then export GIT_INDEX_FILE="$folder/index"; fi
exec "$git" "$@"`;

/** The wrapper goes into git's own folder where the temporary one does not let programs run. */
const INSTALL_WRAPPER = `abp_own=$(git rev-parse --absolute-git-dir) || exit 1
for abp_parent in "\${TMPDIR:-/tmp}" "$abp_own"; do
  abp_folder=$(mktemp -d "$abp_parent/abp-index.XXXXXX" 2>/dev/null) || continue
  mkdir "$abp_folder/bin"
  printf '%s\\n' ${shellQuote(GIT_WRAPPER)} >"$abp_folder/bin/git"
  printf '%s\\n' "$(command -v git)" "$abp_own" >"$abp_folder/paths"
  chmod +x "$abp_folder/bin/git"
  "$abp_folder/bin/git" --version >/dev/null 2>&1 && break
  rm -rf "$abp_folder"
done
[ -d "$abp_folder" ] || { echo "abp-recipes found no folder for a copy of git's index."; exit 1; }
trap 'rm -rf "$abp_folder"' EXIT
cp -p "\${GIT_INDEX_FILE:-$abp_own/index}" "$abp_folder/index" 2>/dev/null
unset GIT_INDEX_FILE
export PATH="$abp_folder/bin:$PATH"`;

/** Shell code after which `git` sees a copy of the index in which `steps` have been taken. */
export function stagingSetup(steps: Staging[]): string {
  if (steps.length === 0) return "";
  const staging = steps.map(
    ({ folder, args }) =>
      `GIT_INDEX_FILE="$abp_folder/index" git -C ${[folder, ...args].map(shellQuote).join(" ")} >/dev/null 2>&1`,
  );
  return ["if git rev-parse 2>/dev/null; then", INSTALL_WRAPPER, ...staging, "fi"].join("\n");
}
