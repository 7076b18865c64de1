#!/usr/bin/env bash
# Builds release 0.1.0 from the history, has it write every kind of file, and checks that this
# version opens them and keeps what that one offered. Linux only. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh test git
released=build/foreign/0.1.0
if [[ ! -e $released/build/release/mazewars ]]; then
    mkdir -p $released
    git archive 4b69d91 | tar -x -C $released
    (cd $released && cmake --preset release --log-level=WARNING && cmake --build --preset release)
fi
cmake --preset release --log-level=WARNING
cmake --build --preset release

scripts/isolated_pytest.sh tests/upgrade "$@"
