#!/bin/bash
# The commands of the GitHub Action. action.yml passes its inputs in the environment.
# Each command runs even if an earlier one fails, so that one run shows every fault.
set -u
failed=0

abp() {
  node "$GITHUB_ACTION_PATH/dist/cli.cjs" "$@"
}

# These commands quote the branch's files, which the runner must not read as workflow commands.
abp_as_text() {
  local token status
  token=$(node -p 'require("node:crypto").randomUUID()')
  echo "abp-recipes $1"
  echo "::stop-commands::$token"
  abp "$@" 2>&1
  status=$?
  echo "::$token::"
  if [ "$status" != 0 ]; then
    echo "::error::abp-recipes $1 failed. The log has the reason."
    failed=1
  fi
}

find_base() {
  if [ -n "$BASE" ]; then
    echo "$BASE"
  elif [ -n "${GITHUB_BASE_REF:-}" ]; then
    echo "origin/$GITHUB_BASE_REF"
  elif [ -n "$QUEUE_BASE" ]; then
    echo "$QUEUE_BASE"
  # The push that creates a branch has only zeros for the commit before it.
  elif [ "$GITHUB_REF" = "refs/heads/$DEFAULT_BRANCH" ] && [ -n "${BEFORE_PUSH//0/}" ]; then
    echo "$BEFORE_PUSH"
  elif [ -n "$DEFAULT_BRANCH" ]; then
    echo "origin/$DEFAULT_BRANCH"
  else
    # A scheduled run names no default branch, and is on it.
    echo HEAD
  fi
}

abp_as_text install --check

echo "abp-recipes check"
abp check "--base=$(find_base)" || failed=1

abp_as_text doctor --strict

releases=(
  ${VERIFY_CLAUDE:+"--claude=$VERIFY_CLAUDE"}
  ${VERIFY_CODEX:+"--codex=$VERIFY_CODEX"}
  ${VERIFY_GEMINI:+"--gemini=$VERIFY_GEMINI"}
  ${VERIFY_COPILOT:+"--copilot=$VERIFY_COPILOT"}
)
if [ "${#releases[@]}" != 0 ]; then
  abp_as_text verify "${releases[@]}"
fi

exit "$failed"
