#!/usr/bin/env bash
# Measures a 1920x1080 window with no GPU in a siege of 30 players with 16 tanks each, under Xvfb in
# a private network with only loopback. Linux only. The views are `command` (which pans all the
# time), `eyes` (which turns) and `watch`: a spectator above the maze, for whom there is no fog.
# Usage: scripts/siege_fps.sh [SECONDS [VIEW[:THEME[:MAP]]]...]
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z ${PRIVATE_NETWORK:-} ]]; then
    as_user=()
    ((EUID == 0)) || as_user=(--user --map-root-user)
    PRIVATE_NETWORK=1 exec unshare --net "${as_user[@]}" "$BASH" scripts/siege_fps.sh "$@"
fi
PATH=$PATH:/sbin ip link set lo up

program=${MAZEWARS:-build/release/mazewars}
seconds=${1:-40}
runs=("${@:2}")
((${#runs[@]} > 0)) || runs=(command eyes watch)

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$work"' EXIT

export DISPLAY=${XVFB_DISPLAY:-:79} SDL_AUDIODRIVER=dummy
Xvfb "$DISPLAY" -noreset -screen 0 1920x1080x24 -nolisten unix 2> /dev/null &
until xdotool getmouselocation &> /dev/null; do sleep 0.1; done

field() { sed -E "s/.*\"$1\":([0-9.]+).*/\1/" "$work/stats.json"; }

measure() {
    local view theme map server game cpu_ns bots=29 role=()
    IFS=: read -r view theme map <<< "$1"
    [[ $view != watch ]] || { bots=30 && role=(--spectate); }
    "$program" serve --data-dir "$work/server" --no-discovery --seed 1 --mode siege --bots "$bots" \
        --max-players 30 --start-tanks 16 --build-seconds 1 --factory-health 250 --start \
        --allow-spectators ${map:+--map "$map"} < /dev/null 2> "$work/log" &
    server=$!
    "$program" query 127.0.0.1 --data-dir "$work" > /dev/null || { cat "$work/log" >&2 && exit 1; }
    "$program" join 127.0.0.1 "${role[@]}" --data-dir "$work/game" --window 1920x1080 \
        --theme "${theme:-vector}" --stats "$work/stats.json" 2> "$work/game.log" &
    game=$!

    sleep 3
    xdotool mousemove 800 500
    [[ $view != eyes ]] || xdotool key c
    local end=$((SECONDS + seconds))
    while ((SECONDS < end)); do
        for key in Right Down Left Up; do
            xdotool keydown "$key" sleep 0.5 keyup "$key"
        done
    done
    [[ -z ${SCREENSHOTS:-} ]] || import -window root "$SCREENSHOTS/${1//[:\/]/-}.png"
    read -r cpu_ns _ < "/proc/$game/task/$game/schedstat"
    kill "$game" "$server"
    wait "$game" "$server" || true
    printf '%-24s %8s %12s %12s %14.2f\n' "$1" "$(field fps_mean)" "$(field fps_lowest)" \
        "$(field frame_ms_p99)" "$(awk "BEGIN { print $cpu_ns / 1e6 / $(field frames) }")"
}

printf '%-24s %8s %12s %12s %14s\n' view 'mean FPS' 'worst second' '99% in ms' 'CPU ms a frame'
for run in "${runs[@]}"; do
    measure "$run"
done
