#!/usr/bin/env bash
# Installs what is missing, builds the game and runs it with the given arguments.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

"$root/scripts/setup.sh" play
# The build talks on stderr, so that stdout is the game's alone.
(cd "$root" && cmake --preset release --log-level=WARNING && cmake --build --preset release) >&2
exec "$root/build/release/mazewars" "$@"
