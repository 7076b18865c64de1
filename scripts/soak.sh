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

# No packet can leave these namespaces, and no process or mount outlives them.
as_root=()
((EUID == 0)) || as_root=(--user --map-root-user)
# shellcheck disable=SC2016 # The inner shell expands them.
unshare "${as_root[@]}" --net --pid --mount-proc --kill-child sh -ec '
    PATH=$PATH:/sbin ip link set lo up
    PYTHONPATH=tests/e2e /usr/bin/python3 -m pytest -v -rP tests/soak "$@"' sh "$@"
