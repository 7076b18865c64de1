#!/usr/bin/env bash
# Builds the page that --web serves, into build/web/page, and hands it to the release build.
# Usage: scripts/web.sh [CMAKE_OPTION...]    The status is 127 if there is no Emscripten to use.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(emcc -dumpversion 2> /dev/null || true)
if ((${version%%.*} + 0 < 4)); then
    cat >&2 << END
The page needs Emscripten 4 or later, and the PATH has ${version:-none}. Debian 12's is too old.
Use emsdk (https://emscripten.org/docs/getting_started/downloads.html), or conda-forge's:

    micromamba create -p \$PWD/build/foreign/emscripten -c conda-forge emscripten=4.0.9
    PATH=\$PATH:\$PWD/build/foreign/emscripten/bin scripts/web.sh
END
    exit 127
fi

scripts/platforms/web_libraries.sh
emcmake cmake --preset web --log-level=WARNING "$@"
cmake --build build/web --parallel "${JOBS:-$(nproc)}"

page=build/web/page
rm -rf $page
mkdir $page
install -m 644 build/web/mazewars.{js,wasm} web/page.{js,css} $page
cp assets/mazewars.svg $page/icon.svg
# A compressed download does not say how long it will be, and the loading bar must know.
sed "s/@WASM_BYTES@/$(wc -c < $page/mazewars.wasm)/" web/index.html > $page/index.html
gzip -9 --no-name $page/*

# The notices of what is linked in go with it.
mkdir $page/licences
cp build/foreign/web/licences/* $page/licences
cp "$(em-config EMSCRIPTEN_ROOT)/LICENSE" $page/licences/emscripten.txt

cmake --preset release --log-level=WARNING
cmake --build build/release --target resources
echo "The page is built: $(cat $page/*.gz | wc -c) bytes to download."
