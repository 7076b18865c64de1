#!/usr/bin/env bash
# Makes assets/mazewars.ico from assets/mazewars.svg. Run it after changing the drawing.
set -euo pipefail
# shellcheck source=scripts/platforms/common.sh
source "$(dirname "$0")/common.sh"

scripts/setup.sh play librsvg2-bin icoutils
mkdir -p "$foreign/icon"
pictures=()
for side in 16 24 32 48 64 256; do
    rsvg-convert -w $side -h $side -o "$foreign/icon/$side.png" assets/mazewars.svg
    pictures+=("--raw=$foreign/icon/$side.png")
done
icotool --create -o assets/mazewars.ico "${pictures[@]}"
