#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test. Arguments go to CMake's configure step.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh test
cmake --preset release --log-level=WARNING "$@"
cmake --build --preset release --target all tests
ctest --preset release --parallel "$(getconf _NPROCESSORS_ONLN)"

if [[ $(uname) != Linux ]]; then
    echo "The tests with real windows need Linux, and were not run." >&2
    exit
fi
# Debian's pytest belongs to Debian's Python, which need not be first on the path.
python=/usr/bin/python3
[[ -x $python ]] || python=python3
# They mostly wait, so several run at a time.
"$python" -m pytest -q --numprocesses auto tests/e2e
