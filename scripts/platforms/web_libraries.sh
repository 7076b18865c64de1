#!/usr/bin/env bash
# Builds the WebAssembly libraries from Debian's source packages, into build/foreign/web, for
# scripts/web.sh. Those already there are kept; remove the folder to start afresh.
set -euo pipefail
# shellcheck source=scripts/platforms/common.sh
source "$(dirname "$0")/common.sh"

scripts/setup.sh play dpkg-dev
platform=web
# shellcheck source=scripts/platforms/source_packages.sh
source scripts/platforms/source_packages.sh

# archive NAME [OPTION | SOURCE]...
# The libraries' own builds would spend ten minutes probing the compiler. libpng's longjmp must be
# of the same kind as the game's exceptions.
archive() {
    local name=$1
    shift
    mkdir -p cross "$prefix/lib"
    (cd cross && emcc -c -O2 -DNDEBUG -fwasm-exceptions -msimd128 "$@" &&
        emar rcs "$prefix/lib/lib$name.a" ./*.o)
}
zlib() {
    archive z -DHAVE_UNISTD_H "$PWD"/*.c && cp zlib.h zconf.h "$prefix/include"
}
libpng() {
    cp scripts/pnglibconf.h.prebuilt pnglibconf.h && rm pngtest.c &&
        archive png -I "$prefix/include" "$PWD"/png*.c &&
        cp png.h pngconf.h pnglibconf.h "$prefix/include"
}
libsodium() {
    local sources
    mapfile -t sources < <(find "$PWD/src/libsodium" -name '*.c')
    cp builds/msvc/version.h src/libsodium/include/sodium &&
        archive sodium -DCONFIGURED -DNATIVE_LITTLE_ENDIAN -w \
            -I "$PWD/src/libsodium/include/sodium" "${sources[@]}" &&
        cp -r src/libsodium/include/sodium{,.h} "$prefix/include"
}
pugixml() {
    archive pugixml "$PWD/src/pugixml.cpp" && cp src/*.hpp "$prefix/include"
}
utf8proc() {
    archive utf8proc "$PWD/utf8proc.c" && cp utf8proc.h "$prefix/include"
}
# The page draws and takes input by itself. SDL is there for its events, gamepads and sound.
sdl() {
    sed -i -E '/define SDL_(VIDEO_OPENGL|AUDIO_DRIVER_DISK)/d; s/(VIDEO_DRIVER)_EMSCRIPTEN/\1_DUMMY/
        s/VIDEO_RENDER_OGL_ES2/RENDER_DISABLED/; s/LOADSO_DLOPEN/LOADSO_DISABLED/' \
        include/SDL_config_emscripten.h
    local parts=(. atomic audio{,/dummy,/emscripten} cpuinfo events file hidapi
        joystick{,/emscripten} loadso/dummy sensor{,/dummy} stdlib thread{,/generic} timer{,/unix}
        video{,/dummy,/yuv2rgb})
    local sources
    mapfile -t sources < <(find "${parts[@]/#/$PWD/src/}" -maxdepth 1 -name '*.c')
    archive SDL2 -DSDL_LEAN_AND_MEAN -w -I "$PWD/include" "${sources[@]}" &&
        cp -r include "$prefix/include/SDL2"
}
# The game makes its own sounds, and so needs no decoder.
mixer() {
    archive SDL2_mixer -I "$PWD"/include -I "$PWD"/src -I "$PWD"/src/codecs \
        -I "$prefix/include/SDL2" "$PWD"/src/*.c && cp include/SDL_mixer.h "$prefix/include/SDL2"
}

for package in libcereal-dev libfmt-dev libglm-dev libhwy-dev libtomlplusplus-dev \
    nlohmann-json3-dev; do
    headers "$package"
done
library zlib zlib
library libpng1.6 libpng
library libsodium libsodium
library pugixml pugixml
library utf8proc utf8proc
library libsdl2 sdl
library libsdl2-mixer mixer
