#!/usr/bin/env bash
# The simulation test: plays matches through random joins, kicks, outages and drift,
# checked at every tick, on every core.
# Usage: scripts/ordeal.sh [MATCHES [ordinary|wrapping [FIRST_SEED]]]    The default is 10,000.
# Each failure is printed with its seed. ORDEAL names a test_simulation to use instead of building one.
set -euo pipefail
cd "$(dirname "$0")/.."

matches_per_seed=5
seeds=$(((${1:-10000} + matches_per_seed - 1) / matches_per_seed))
kind=${2:-ordinary}
first=${3:-1}
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
[[ $kind == ordinary || $kind == wrapping ]] || { sed -n 's/^# Usage/Usage/p' "$0" >&2; exit 2; }

if [[ -z ${ORDEAL:-} ]]; then
    scripts/setup.sh test
    cmake --preset release --log-level=WARNING
    cmake --build --preset release --target test_simulation
fi

share=$(((seeds + jobs - 1) / jobs))
for ((dealt = 0; dealt < seeds; dealt += share)); do
    echo "MAZEWARS_FIRST_SEED=$((first + dealt))" \
        "MAZEWARS_SEEDS=$((seeds - dealt < share ? seeds - dealt : share))" \
        "${ORDEAL:-build/release/test_simulation}" "[$kind]"
done | xargs -L 1 -P "$jobs" env
echo "ordeal: $((seeds * matches_per_seed)) matches, no failure"
