#!/usr/bin/env bash
# Builds on the newest compilers and libraries, which micromamba takes from conda-forge into
# build/foreign. Its SDL2 is sdl2-compat, on SDL3. Warnings are errors.
# Usage: scripts/platforms/newest.sh [gcc|clang]...    The unit tests, with GCC and with Clang and
#                                                      libc++; both unless one is named.
#        scripts/platforms/newest.sh compile           Only the game, with GCC, unoptimised.
set -euo pipefail
# shellcheck source=scripts/platforms/common.sh
source "$(dirname "$0")/common.sh"

command -v micromamba > /dev/null || die "it needs micromamba on the path"
scripts/setup.sh play

stack=(gxx_linux-64=15 'sysroot_linux-64>=2.28' cmake=4 ninja pkg-config asio=1.36 fmt=12 spdlog=1.17
    'cli11>=2.7' 'sdl2>=2.32.56' sdl2_ttf sdl2_mixer 'libhwy>=1.4' cereal glm tomlplusplus libsodium
    nlohmann_json libutf8proc libpng pugixml zlib glib fontconfig expat fribidi libwebsockets)

# environment NAME PACKAGE...    Makes it unless it is there with these packages, and sets `prefix`.
environment() {
    prefix=$foreign/newest-$1
    shift
    if [[ $(cat "$prefix/.packages" 2> /dev/null) != "$*" ]]; then
        say "Fetching the newest libraries"
        rm -rf "$prefix"
        mkdir -p "$foreign"
        quietly "$prefix.log" micromamba create -y -p "$prefix" --override-channels -c conda-forge "$@"
        echo "$*" > "$prefix/.packages"
    fi
    # The libraries for port mapping are the system's own.
    cp -a /usr/include/{miniupnpc,natpmp*.h} "$prefix/include"
    cp -a "/usr/lib/$(gcc -print-multiarch)"/lib{miniupnpc,natpmp}.so* "$prefix/lib"
}

# build NAME COMPILER FLAGS TARGETS [CMAKE_OPTION...]
build() {
    local folder=build/newest-$1 compiler=$2 flags=$3 targets=$4
    shift 4
    say "Building $folder"
    PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$prefix/share/pkgconfig "$prefix/bin/cmake" \
        --preset release -B "$folder" --log-level=WARNING -Werror=author -DMAZEWARS_WERROR=ON \
        -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_COMPILER="$prefix/bin/$compiler" \
        -DCMAKE_CXX_FLAGS="-isystem $prefix/include" -DCMAKE_CXX_FLAGS_RELEASE="$flags -DNDEBUG" \
        -DCMAKE_EXE_LINKER_FLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib" "$@"
    # shellcheck disable=SC2086 # There may be several.
    "$prefix/bin/cmake" --build "$folder" --target $targets -- -k 0
}

unit_tests() {
    "$prefix/bin/ctest" --test-dir "build/newest-$1" --output-on-failure --no-tests=error \
        --parallel "$CMAKE_BUILD_PARALLEL_LEVEL"
}

(($# > 0)) || set -- gcc clang
for trial in "$@"; do
    case $trial in
    compile)
        environment gcc "${stack[@]}" catch2=3
        build compile x86_64-conda-linux-gnu-g++ -O0 mazewars
        build/newest-compile/mazewars bench hash
        ;;
    gcc)
        environment gcc "${stack[@]}" catch2=3
        build gcc x86_64-conda-linux-gnu-g++ -O2 "all tests"
        unit_tests gcc
        ;;
    clang)
        # The C++ libraries there are compiled for libstdc++, so only their headers can be used;
        # and Catch2 has no such form after version 2.
        environment clang "${stack[@]}" catch2=2 clangxx=21 libcxx-devel=21
        build clang clang++ "-O2 -stdlib=libc++" "all tests" -DMAZEWARS_HEADER_ONLY=ON
        unit_tests clang
        ;;
    *)
        echo "usage: scripts/platforms/newest.sh [gcc|clang|compile]..." >&2
        exit 2
        ;;
    esac
done
say "Passed"
