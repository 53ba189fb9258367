#!/bin/sh
# Prints a folder that holds Debian 13's wine and a git.exe, and makes it first if it is missing.
# Claude Code does not start under the wine of Debian 12. Nothing is installed on this machine.
set -eu
root="${XDG_CACHE_HOME:-$HOME/.cache}/abp-recipes/wine-trixie"
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

scratch_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$work/lists" -o Dir::State::Status="$work/status" -o Dir::Cache="$work" \
    -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)" "$@" >&2
}

# Usage: unpack FOLDER PACKAGE...
unpack() {
  folder=$1
  shift
  rm -f "$work"/archives/*.deb
  scratch_apt install --download-only --no-install-recommends -y dash coreutils "$@"
  for name in bin lib lib64; do
    mkdir -p "$folder/usr/$name"
    ln -s "usr/$name" "$folder/$name"
  done
  for package in "$work"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$folder"
  done
}

# Usage: run_in FOLDER LINE
run_in() {
  bwrap --unshare-all --clearenv --setenv PATH /usr/bin --bind "$1" / --dev /dev --tmpfs /tmp /bin/sh -ec "$2" >&2
}

unpack_wine() {
  unpack "$work/wine" wine wine64 libc-bin libstdc++6
  # libwine's own install script makes zlib1.dll, without which wineboot hangs.
  dpkg-deb -e "$work"/archives/libwine_*.deb "$work/wine/libwine"
  run_in "$work/wine" "sh /libwine/postinst configure"
}

# Git for Windows is in neither Debian nor npm, and MSYS2's git cannot start a process under wine.
build_git() {
  unpack "$work/compiler" gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev make sed grep diffutils findutils
  (cd "$work" && scratch_apt source --download-only git)
  mkdir "$work/compiler/git"
  tar -xf "$work"/git_*.orig.tar.* --strip-components=1 --no-same-owner -C "$work/compiler/git"
  run_in "$work/compiler" "make -s -C /git -j$(nproc) git.exe uname_S=MINGW uname_M=x86_64 MSYSTEM=MINGW64 \
    CC=x86_64-w64-mingw32-gcc-win32 AR=x86_64-w64-mingw32-ar RC='x86_64-w64-mingw32-windres -O coff --preprocessor=x86_64-w64-mingw32-cpp-win32' \
    CFLAGS='-O0 -w' LDFLAGS=-static USE_LIBPCRE= USE_NED_ALLOCATOR= NO_CURL=1 NO_EXPAT=1 NO_GETTEXT=1 NO_ICONV=1 NO_OPENSSL=1 NO_PERL=1"
  mkdir -p "$work/wine/git/bin"
  cp "$work/compiler/git/git.exe" "$work/wine/git/bin/"
}

if [ ! -f "$root/git/bin/git.exe" ]; then
  if [ ! -f $keyring ] || ! command -v apt-get >/dev/null || ! command -v bwrap >/dev/null; then
    echo "This needs Debian or Ubuntu, with the packages bubblewrap and debian-archive-keyring." >&2
    exit 2
  fi
  echo "Unpacking wine and building git.exe in $root. This takes some minutes, once." >&2
  mkdir -p "$(dirname "$root")"
  work=$(mktemp -d "$root.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  mkdir -p "$work/lists/partial" "$work/archives/partial"
  : >"$work/status"
  # shellcheck disable=SC2016 # apt fills in the name.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' "Label: Debian" | head -n 1)
  for type in deb deb-src; do
    echo "$type [arch=amd64 signed-by=$keyring] ${mirror:-http://deb.debian.org/debian} trixie main"
  done >"$work/sources.list"
  scratch_apt update
  build_git
  unpack_wine
  rm -rf "$root"
  mv "$work/wine" "$root"
fi
echo "$root"
