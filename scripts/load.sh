#!/usr/bin/env bash
# Measures a whole `serve` process under real clients, in a private network with only loopback:
# CPU per tick over all its threads, memory, and each client's UDP payload. Linux only.
# Usage: scripts/load.sh [SECONDS [BOTS:CLIENTS[:MAP]]...]
# With WEB=1 the clients come in by the gateway, as browsers do.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z ${PRIVATE_NETWORK:-} ]]; then
    as_user=()
    ((EUID == 0)) || as_user=(--user --map-root-user)
    PRIVATE_NETWORK=1 exec unshare --net "${as_user[@]}" "$BASH" scripts/load.sh "$@"
fi
PATH=$PATH:/sbin ip link set lo up

program=${MAZEWARS:-build/release/mazewars}
seconds=${1:-30}
loads=("${@:2}")
((${#loads[@]} > 0)) || loads=(25:1 0:30 0:128)
# Joining and the countdown are left out of the CPU figure.
warm_up=5

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$work"' EXIT

if [[ ${WEB:-} ]]; then
    /usr/bin/python3 tests/e2e/websocket_bridge.py 5000 ws://127.0.0.1:34254/play 2> /dev/null &
fi

cpu_ns() { awk '{ sum += $1 } END { printf "%.0f", sum }' /proc/"$1"/task/*/schedstat; }
field() { sed -E "s/.*\"$1\":([0-9.]+).*/\1/" "$work/swarm.json"; }

measure() {
    local bots clients map server swarm before cpu memory address=127.0.0.1
    IFS=: read -r bots clients map <<< "$1"
    "$program" serve --data-dir "$work" --no-discovery --start --seed 1 --win-score 100000 \
        --time-limit 0 --bots "$bots" --max-players $((bots + clients)) ${map:+--map "$map"} \
        ${WEB:+--web} < /dev/null 2> "$work/log" &
    server=$!
    "$program" query 127.0.0.1 --data-dir "$work" > /dev/null || { cat "$work/log" >&2 && exit 1; }
    [[ -z ${WEB:-} ]] || address=127.0.0.1:5000
    "$program" swarm "$address" --data-dir "$work" --clients "$clients" --json \
        --seconds $((warm_up + seconds + 1)) > "$work/swarm.json" &
    swarm=$!

    sleep "$warm_up"
    before=$(cpu_ns "$server")
    sleep "$seconds"
    cpu=$(awk -v ns=$(($(cpu_ns "$server") - before)) -v s="$seconds" \
        'BEGIN { print ns / 1e6 / s / 30 }')
    memory=$(awk '/VmHWM/ { print $2 / 1024 }' "/proc/$server/status")
    wait "$swarm"
    kill "$server"
    wait "$server"

    LC_ALL=C printf '%4d %7d %9d %11.2f %7.1f %11.1f %9.0f %7.0f  %s\n' "$bots" "$clients" \
        "$(field connected)" "$cpu" "$memory" "$(field snapshots_per_s)" \
        "$(field down_bytes_per_s)" "$(field up_bytes_per_s)" "${map:-generated}"
}

echo "bots clients connected ms-per-tick peak-MB snapshots/s  down-B/s  up-B/s  map"
for load in "${loads[@]}"; do
    measure "$load"
done
