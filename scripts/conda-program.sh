#!/bin/sh
# Prints the folder that holds a program from conda-forge, and installs it first if it is missing.
# For another platform, such as win-64, it prints the folder of the whole package.
# Usage: conda-program.sh FOLDER-NAME PACKAGE [PLATFORM]
set -eu
prefix="${XDG_CACHE_HOME:-$HOME/.cache}/abp-recipes/$1"
if ! ls "$prefix"/conda-meta/*.json >/dev/null 2>&1; then
  installer=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "This needs $2 from conda-forge. Install micromamba and run:" >&2
    echo "  micromamba create -y -p '$prefix' -c conda-forge $2" >&2
    exit 2
  }
  "$installer" create -y -q -p "$prefix" --override-channels ${3:+--platform "$3"} -c conda-forge "$2" >&2
fi
if [ $# -gt 2 ]; then echo "$prefix"; else echo "$prefix/bin"; fi
