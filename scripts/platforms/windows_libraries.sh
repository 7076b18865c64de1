#!/usr/bin/env bash
# Installs MinGW and builds static Windows libraries from Debian's source packages, into
# build/foreign/windows. Those already there are kept; remove the folder to start afresh.
set -euo pipefail
# shellcheck source=scripts/platforms/common.sh
source "$(dirname "$0")/common.sh"

scripts/setup.sh play g++-mingw-w64-x86-64-posix autoconf automake libtool make dpkg-dev
platform=windows
toolchain=$PWD/cmake/toolchains/windows.cmake
host=x86_64-w64-mingw32
# shellcheck source=scripts/platforms/source_packages.sh
source scripts/platforms/source_packages.sh

# The recipes. Each runs in the folder of a library's sources.
with_cmake() {
    cmake -S . -B windows -G Ninja --toolchain "$toolchain" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@" &&
        cmake --build windows --target install
}
with_autotools() {
    autoreconf -fi &&
        ./configure --host=$host --prefix="$prefix" --disable-shared CFLAGS=-O2 "$@" &&
        make -j "$CMAKE_BUILD_PARALLEL_LEVEL" install
}
with_zlibs_configure() {
    CHOST=$host CFLAGS=-O2 ./configure --static --prefix="$prefix" &&
        make -j "$CMAKE_BUILD_PARALLEL_LEVEL" install
}

# describe LIBRARY REQUIREMENTS
# SDL's extensions install a pkg-config file only beside a shared library.
describe() {
    local version
    version=$(awk '/^#define SDL_.*_(MAJOR|MINOR)_VERSION/ { print $3 }' \
        "$prefix/include/SDL2/${1/2/}.h" | paste -sd .)
    printf '%s\n' "Name: $1" "Description: $1" "Version: $version" "Requires: $2" \
        "Libs: -L$prefix/lib -l$1" > "$prefix/lib/pkgconfig/$1.pc"
}

headers libasio-dev
headers libcereal-dev cereal
headers libcli11-dev CLI11
headers libglm-dev glm
headers libtomlplusplus-dev tomlplusplus
headers nlohmann-json3-dev nlohmann_json
library zlib with_zlibs_configure
library libpng1.6 with_cmake -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF
library utf8proc with_cmake
library pugixml with_cmake
library fmtlib with_cmake -DFMT_{DOC,TEST}=OFF
library spdlog with_cmake -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF
library highway with_cmake -DHWY_ENABLE_{TESTS,EXAMPLES,CONTRIB}=OFF
library catch2 with_cmake -DCATCH_BUILD_STATIC_LIBRARY=ON -DCATCH_INSTALL_DOCS=OFF \
    -DCMAKE_CXX_FLAGS_RELEASE=-O0
library libsodium with_autotools --disable-ssp --disable-dependency-tracking
library miniupnpc with_cmake -DUPNPC_BUILD_{SHARED,TESTS,SAMPLE}=OFF
library fribidi with_autotools --disable-dependency-tracking
library libsdl2 with_cmake -DSDL_STATIC=ON -DSDL_{SHARED,TEST}=OFF
library freetype with_cmake -DFT_REQUIRE_ZLIB=ON -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON
library libsdl2-ttf with_cmake -DSDL2TTF_{VENDORED,SAMPLES,HARFBUZZ}=OFF
# The game makes its own sounds, and so needs no decoder.
library libsdl2-mixer with_cmake -DSDL2MIXER_{VENDORED,SAMPLES,CMD,FLAC,MOD,MP3,MIDI,OPUS,VORBIS}=OFF
describe SDL2_ttf "sdl2 freetype2"
describe SDL2_mixer sdl2
