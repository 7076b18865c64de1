#!/usr/bin/env bash
# Installs whichever packages are missing on Debian and its relatives; elsewhere, names them.
# Usage: scripts/setup.sh play|test|ci [PACKAGE...]    Each includes the ones before it.
#        scripts/setup.sh libraries                    Only prints the libraries' packages.
set -euo pipefail

libraries=(libsdl2-dev libsdl2-ttf-dev libsdl2-mixer-dev libasio-dev libcereal-dev libglm-dev
    catch2 libsodium-dev libhwy-dev libtomlplusplus-dev libcli11-dev nlohmann-json3-dev libfmt-dev
    libspdlog-dev libutf8proc-dev libpng-dev)
play=(g++ cmake ninja-build ccache pkg-config "${libraries[@]}"
    fonts-jura fonts-jetbrains-mono fonts-dejavu-core)
test=(xvfb xdotool xclip x11-apps imagemagick iproute2 python3-pytest)
ci=(git clang-format-19 clang-tidy-19 shellcheck flake8 mypy)

case "${1:-}" in
play) wanted=("${play[@]}") ;;
test) wanted=("${play[@]}" "${test[@]}") ;;
ci) wanted=("${play[@]}" "${test[@]}" "${ci[@]}") ;;
libraries) exec printf '%s\n' "${libraries[@]}" ;;
*)
    echo "usage: scripts/setup.sh play|test|ci [PACKAGE...]" >&2
    exit 2
    ;;
esac
wanted+=("${@:2}")

if ! command -v apt-get > /dev/null; then
    echo "This system has no apt. If the build fails, install its equivalents of:" >&2
    printf '%s ' "${wanted[@]}" | fold -s -w 80 >&2
    echo >&2
    exit 0
fi

missing=()
for package in "${wanted[@]}"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) != installed ]]; then
        missing+=("$package")
    fi
done
((${#missing[@]} > 0)) || exit 0

echo "Installing: ${missing[*]}" >&2
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
if ((EUID != 0)); then
    if ! command -v sudo > /dev/null; then
        echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    apt=(sudo "${apt[@]}")
fi
"${apt[@]}" update >&2
"${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
