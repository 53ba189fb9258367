#!/bin/sh
# Installs the programs that the tests need and this machine lacks, or prints the line that would.
set -eu

missing=""
need() { command -v "$1" >/dev/null 2>&1 || missing="$missing $2"; }

need git git
need bwrap bubblewrap
need chromium chromium
if ! docker info >/dev/null 2>&1; then
  need podman podman
  need runc runc
  # Root can make the base image without a registry. Anyone else pulls it.
  [ "$(id -u)" != 0 ] || need debootstrap debootstrap
fi
# Only root can mount the file system of scripts/test-exfat.sh.
if [ "$(id -u)" = 0 ]; then
  need mkfs.exfat exfatprogs
  need mount.exfat-fuse exfat-fuse
fi
[ -n "$missing" ] || exit 0

if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null 2>&1; then
  echo "The tests need programs that are not installed. On Debian, run:" >&2
  echo "  sudo apt-get update && sudo apt-get install -y$missing" >&2
  exit 2
fi
apt-get update -qq
# shellcheck disable=SC2086 # One word for each package.
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing >/dev/null
