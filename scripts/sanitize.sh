#!/usr/bin/env bash
# Runs the unit tests under ASan and UBSan, and the threaded ones under TSan.
# Usage: scripts/sanitize.sh [asan|tsan]...
set -euo pipefail
cd "$(dirname "$0")/.."

(($# > 0)) || set -- asan tsan
for preset in "$@"; do
    cmake --preset "$preset" --log-level=WARNING
    cmake --build --preset "$preset" --target tests
    # GCC 12's sanitizers cannot map their shadow memory on kernels with wide address randomisation.
    setarch -R ctest --preset "$preset" --parallel "$(nproc)"
done
