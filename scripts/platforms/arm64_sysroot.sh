#!/usr/bin/env bash
# Installs the ARM64 compiler and unpacks Debian's ARM64 libraries into build/foreign/arm64.
# It does nothing more once that is whole; remove the folder to start afresh.
set -euo pipefail
# shellcheck source=scripts/platforms/common.sh
source "$(dirname "$0")/common.sh"

scripts/setup.sh play g++-aarch64-linux-gnu qemu-user
sysroot=$foreign/arm64
[[ ! -e $sysroot/.whole ]] || exit 0

say "Fetching the ARM64 libraries"
private_apt "$sysroot/.apt" deb arm64
mapfile -t libraries < <(scripts/setup.sh libraries)
"${apt[@]}" install -y --download-only --no-install-recommends libstdc++-12-dev "${libraries[@]}"

say "Unpacking them"
for package in "$sysroot"/.apt/cache/archives/*.deb; do
    dpkg -x "$package" "$sysroot"
done
# An absolute link would lead out of the sysroot, to this system's own files.
find "$sysroot" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
    ln -sfn "$(realpath -ms --relative-to="${link%/*}" "$sysroot$(readlink "$link")")" "$link"
done
rm -r "$sysroot/.apt"
touch "$sysroot/.whole"
