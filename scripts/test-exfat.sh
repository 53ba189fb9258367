#!/bin/sh
# Runs the gates' tests of paths with their scratch folders on exFAT, which ignores letter case.
set -eu
cd "$(dirname "$0")/.."

if [ "$(id -u)" != 0 ]; then
  echo "This test mounts a file system, so it needs root." >&2
  exit 2
fi
if [ "${1:-}" != --inside ]; then
  sh scripts/system-packages.sh
  # No other process sees a mount in this namespace.
  exec unshare --mount sh scripts/test-exfat.sh --inside
fi

work=$(mktemp -d)
mkdir "$work/disk"
truncate -s 512M "$work/image"
mkfs.exfat "$work/image" >/dev/null
device=$(losetup --find --show "$work/image")
trap 'umount "$work/disk"; losetup --detach "$device"; rm -r "$work"' EXIT
mount.exfat-fuse "$device" "$work/disk" >/dev/null

: >"$work/disk/probe"
if [ ! -e "$work/disk/PROBE" ]; then
  echo "The mounted file system does not ignore letter case." >&2
  exit 1
fi
# exFAT has no symbolic links.
TMPDIR="$work/disk" sh scripts/node24.sh vitest run --project unit -t '^(?!.*a link is followed)' \
  tests/unit/gates/name-folding.test.ts tests/unit/gates/git-effects.test.ts \
  tests/unit/gates/conditions.test.ts tests/unit/gates/content-and-commits.test.ts \
  tests/unit/gates/patterns.test.ts
