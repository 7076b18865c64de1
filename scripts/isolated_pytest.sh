#!/usr/bin/env bash
# Runs pytest in namespaces that no packet can leave, and that no process or mount outlives.
# Usage: scripts/isolated_pytest.sh FOLDER [PYTEST_OPTION...]
set -euo pipefail
cd "$(dirname "$0")/.."

as_root=()
((EUID == 0)) || as_root=(--user --map-root-user)
# shellcheck disable=SC2016 # The inner shell expands them.
unshare "${as_root[@]}" --net --pid --mount-proc --kill-child sh -ec '
    PATH=$PATH:/sbin ip link set lo up
    PYTHONPATH=tests/e2e /usr/bin/python3 -m pytest -v -rP "$@"' sh "$@"
