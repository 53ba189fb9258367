#!/bin/sh
# Prints the folder that holds a program from conda-forge, and installs it first if it is missing.
# Usage: conda-program.sh FOLDER-NAME PACKAGE
set -eu
prefix="${XDG_CACHE_HOME:-$HOME/.cache}/abp-recipes/$1"
if [ ! -d "$prefix/bin" ]; then
  installer=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "This needs $2 from conda-forge. Install micromamba and run:" >&2
    echo "  micromamba create -y -p '$prefix' -c conda-forge $2" >&2
    exit 2
  }
  "$installer" create -y -q -p "$prefix" --override-channels -c conda-forge "$2" >&2
fi
echo "$prefix/bin"
