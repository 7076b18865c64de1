#!/usr/bin/env bash
# Installs what is missing, builds the packages of one platform and prints their paths.
# Usage: scripts/platforms/package.sh linux|windows|arm64 [CMAKE_OPTION...]
set -euo pipefail
# shellcheck source=scripts/platforms/common.sh
source "$(dirname "$0")/common.sh"

preset=${1:-}
case $preset in
linux) preset=release && scripts/setup.sh play dpkg-dev file ;;
windows) scripts/platforms/windows_libraries.sh ;;
arm64) scripts/platforms/arm64_sysroot.sh ;;
*)
    echo "usage: scripts/platforms/package.sh linux|windows|arm64 [CMAKE_OPTION...]" >&2
    exit 2
    ;;
esac

{
    if [[ $preset != windows ]]; then
        # A page that an earlier version left would not be let in by this one's server.
        rm -rf build/web/page
        scripts/web.sh || case $? in
        127) say "These packages will have NO page for browsers" ;;
        *) die "the page for browsers failed to build" ;;
        esac
    fi
    cmake --preset "$preset" --log-level=WARNING "${@:2}"
    cmake --build "build/$preset" --target mazewars
    rm -rf "build/$preset/packages"
    # Packages take their files' permissions from the mask.
    (umask 022 && cpack --config "build/$preset/CPackConfig.cmake")
} >&2
find "build/$preset/packages" -maxdepth 1 -type f | sort
