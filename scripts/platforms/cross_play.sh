#!/usr/bin/env bash
# Builds for Linux, Windows and ARM64, runs the unit tests under Wine and qemu, and has the three
# play together. Arguments go to pytest. Screenshots are left in build/foreign/pictures.
set -euo pipefail
# shellcheck source=scripts/platforms/common.sh
source "$(dirname "$0")/common.sh"

scripts/setup.sh test wine wine64
for platform in linux windows arm64; do
    scripts/platforms/package.sh $platform -DMAZEWARS_WERROR=ON
done
cmake --build build/windows --target tests
cmake --build build/arm64 --target tests

# Nothing that Wine or the game sends can leave these namespaces, and nothing outlives them.
as_root=()
((EUID == 0)) || as_root=(--user --map-root-user)
# shellcheck disable=SC2016 # The inner shell expands them.
unshare "${as_root[@]}" --net --pid --mount-proc --kill-child sh -ec '
    PATH=$PATH:/sbin ip link set lo up
    PYTHONPATH=tests/e2e /usr/bin/python3 -m pytest -v -rP tests/platforms "$@"' sh "$@"
