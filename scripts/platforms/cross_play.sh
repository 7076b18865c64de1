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

scripts/isolated_pytest.sh tests/platforms "$@"
