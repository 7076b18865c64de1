#!/usr/bin/env bash
# Runs libFuzzer with ASan and UBSan on each parser, on Linux, one target for each core at a time.
# Usage: scripts/fuzz.sh [SECONDS [TARGET...]]    The default is every target, each for 600 seconds
# of processor time.
# Corpora, logs and findings are kept in build/fuzz/runs/TARGET.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh play clang-19 libclang-rt-19-dev llvm-19
cmake --preset fuzz --log-level=WARNING
cmake --build build/fuzz --target fuzzer

# The targets that save a file would otherwise spend their time waiting for the disk.
TMPDIR=$(mktemp -d -p /dev/shm)
export TMPDIR
trap 'rm -r "$TMPDIR"' EXIT

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <(build/fuzz/fuzzer)

fuzz() {
    local seconds=$1 target=$2 folder=build/fuzz/runs/$2
    mkdir -p "$folder/corpus"
    ulimit -S -t "$seconds"
    if MAZEWARS_FUZZ=$target build/fuzz/fuzzer -timeout=0 -print_final_stats=1 \
        -artifact_prefix="$folder/" "$folder/corpus" > "$folder/log" 2>&1; then
        echo "$target: $(awk '/executed_units/ { print $2 }' "$folder/log") inputs, no finding"
    else
        echo "$target: FOUND SOMETHING; see $folder/log"
        return 1
    fi
}
export -f fuzz
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "${JOBS:-$(nproc)}" bash -c 'fuzz "$@"' fuzz "$seconds"
