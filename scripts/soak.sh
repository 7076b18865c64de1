#!/usr/bin/env bash
# Puts real processes through long play, floods, crashes and bad disks. Linux only.
# Arguments go to pytest: `-k "not half_an_hour"` leaves out the one long test.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh test strace
if [[ -z ${MAZEWARS:-} ]]; then
    cmake --preset release --log-level=WARNING
    cmake --build --preset release
fi

scripts/isolated_pytest.sh tests/soak "$@"
