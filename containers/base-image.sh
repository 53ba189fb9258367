#!/bin/sh
# Makes a stand-in for the Containerfile's base image without an image registry:
# Debian from this machine's own apt source, and a copy of a Node binary and of the npm beside it.
# Usage, as root: base-image.sh ENGINE TAG NODE
set -eu
engine=$1 tag=$2 node=$3

npm=$(dirname "$node")/../lib/node_modules/npm
[ -d "$npm" ] || { echo "No npm was installed with $node." >&2; exit 2; }

# shellcheck source=/dev/null
suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016 # apt fills in the name.
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Label: Debian" "Codename: $suite" | head -n 1)
[ -n "$mirror" ] || { echo "No Debian apt source found. Run: apt-get update" >&2; exit 2; }

root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
debootstrap --variant=minbase "$suite" "$root" "$mirror" >/dev/null
rm -f "$root"/var/cache/apt/archives/*.deb

install -m 755 "$node" "$root/usr/local/bin/node"
ldd "$node" | awk '$2 == "=>" { print $3 }' | while read -r library; do
  [ -e "$root$library" ] || install -m 644 "$library" "$root/usr/local/lib/"
done
install -d "$root/usr/local/lib/node_modules"
cp -RL "$npm" "$root/usr/local/lib/node_modules/npm"
chmod -R a+rX "$root/usr/local/lib/node_modules"
chroot "$root" ldconfig
# A Node that was installed below /root looks there for its OpenSSL settings, and dies if it may not.
chmod 755 "$root/root"
chroot --userspec=1000:1000 "$root" /usr/local/bin/node -e ""

tar -C "$root" -c . | "$engine" import - "$tag" >/dev/null
