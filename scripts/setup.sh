#!/usr/bin/env bash
# Installs whichever packages are missing, with apt, dnf, pacman or Homebrew; elsewhere, names them.
# Only apt has been tried. It stops early if CMake or the compiler is too old.
# Usage: scripts/setup.sh play|test|ci [PACKAGE...]    Each includes the ones before it.
#        scripts/setup.sh libraries                    Only prints the libraries' Debian packages.
set -euo pipefail

# What each package is for, and its name under apt, dnf, pacman and brew; - where there is none.
packages='
tool     g++                    gcc-c++                       gcc             -
tool     cmake                  cmake                         cmake           cmake
play     ninja-build            ninja-build                   ninja           ninja
play     ccache                 ccache                        ccache          ccache
play     pkg-config             pkgconf-pkg-config            pkgconf         pkgconf
library  libsdl2-dev            pkgconfig(sdl2)               sdl2-compat     sdl2
library  libsdl2-ttf-dev        SDL2_ttf-devel                sdl2_ttf        sdl2_ttf
library  libsdl2-mixer-dev      SDL2_mixer-devel              sdl2_mixer      sdl2_mixer
library  libasio-dev            asio-devel                    asio            asio
library  libcereal-dev          cereal-devel                  cereal          cereal
library  libglm-dev             glm-devel                     glm             glm
library  catch2                 catch-devel                   catch2          catch2
library  libsodium-dev          libsodium-devel               libsodium       libsodium
library  libhwy-dev             highway-devel                 highway         highway
library  libtomlplusplus-dev    tomlplusplus-devel            tomlplusplus    tomlplusplus
library  libcli11-dev           cli11-devel                   cli11           cli11
library  nlohmann-json3-dev     json-devel                    nlohmann-json   nlohmann-json
library  libpugixml-dev         pugixml-devel                 pugixml         pugixml
library  libfmt-dev             fmt-devel                     fmt             fmt
library  libspdlog-dev          spdlog-devel                  spdlog          spdlog
library  libutf8proc-dev        utf8proc-devel                libutf8proc     utf8proc
library  libpng-dev             libpng-devel                  libpng          libpng
library  zlib1g-dev             pkgconfig(zlib)               zlib            -
library  libfontconfig-dev      fontconfig-devel              fontconfig      fontconfig
library  libfribidi-dev         fribidi-devel                 fribidi         fribidi
library  libminiupnpc-dev       miniupnpc-devel               miniupnpc       miniupnpc
library  libnatpmp-dev          libnatpmp-devel               libnatpmp       libnatpmp
library  libwebsockets-dev      libwebsockets-devel           libwebsockets   libwebsockets
play     fontconfig             fontconfig                    -               -
font     fonts-jura             -                             -               font-jura
font     fonts-jetbrains-mono   jetbrains-mono-fonts          ttf-jetbrains-mono font-jetbrains-mono
font     fonts-dejavu-core      dejavu-sans-fonts             ttf-dejavu      -
font     fonts-noto-color-emoji google-noto-color-emoji-fonts noto-fonts-emoji -
test     xvfb                   xorg-x11-server-Xvfb          xorg-server-xvfb -
test     xdotool                xdotool                       xdotool         -
test     xclip                  xclip                         xclip           -
test     x11-apps               xwd                           xorg-xwd        -
test     imagemagick            ImageMagick                   imagemagick     -
test     iproute2               iproute                       iproute2        -
test     nftables               nftables                      nftables        -
test     miniupnpd-nftables     -                             -               -
test     python3-pytest         python3-pytest                python-pytest   -
test     python3-pytest-xdist   python3-pytest-xdist          python-pytest-xdist -
test     python3-websockets     python3-websockets            python-websockets -
ci       git                    git                           git             -
ci       clang-format-19        -                             -               -
ci       clang-tidy-19          -                             -               -
ci       libenet-dev            enet-devel                    enet            enet
ci       shellcheck             ShellCheck                    shellcheck      shellcheck
ci       flake8                 python3-flake8                flake8          flake8
ci       mypy                   python3-mypy                  mypy            mypy
'

# named KINDS COLUMN    Prints the packages of some kinds, such as "tool|font", from a column.
named() { awk -v kinds="^($1)$" -v at="$2" '$1 ~ kinds && $at != "-" { print $at }' <<< "$packages"; }

die() {
    echo "$*" >&2
    exit 1
}

case "${1:-}" in
play) kinds='play|library' ;;
test) kinds='play|library|test' ;;
ci) kinds='play|library|test|ci' ;;
libraries) named library 2 && exit ;;
*)
    echo "usage: scripts/setup.sh play|test|ci [PACKAGE...]" >&2
    exit 2
    ;;
esac
shift

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo > /dev/null; then
        sudo "$@"
    else
        echo "There is no sudo here. As root, run: $*" >&2
        return 1
    fi
}

if command -v apt-get > /dev/null; then
    column=2
    # A package counts if it is there under its own name or, as catch2 may be, under another's.
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr -s ' ,' '\n')
    has() { grep -qxF -- "$1" <<< "$installed"; }
    add() {
        local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
        [[ ${updated:-} ]] || as_root "${apt[@]}" update || true
        updated=yes
        as_root "${apt[@]}" install -y --no-install-recommends "$@"
    }
elif command -v dnf > /dev/null; then
    column=3
    has() { rpm -q --whatprovides "$1" > /dev/null; }
    add() { as_root dnf install -y "$@"; }
elif command -v pacman > /dev/null; then
    column=4
    has() { pacman -T "$1" > /dev/null; }
    add() { as_root pacman -S --needed --noconfirm "$@"; }
elif command -v brew > /dev/null; then
    column=5
    has() { brew list "$1" > /dev/null 2>&1; }
    add() { brew install "$@"; }
else
    echo "There is no apt, dnf, pacman or brew here. If the build fails, install your system's" >&2
    named "tool|$kinds|font" 2 | tr '\n' ' ' | fold -s -w 80 >&2
    echo >&2
fi

# install KINDS [PACKAGE...]
install() {
    [[ ${column:-} ]] || return 0
    local package missing=()
    for package in $(named "$1" "$column") "${@:2}"; do
        has "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}" >&2
    add "${missing[@]}" >&2
}

# Looks only at the tools that are there, so that it can be asked before anything is installed.
refuse_old_tools() {
    local version compiler=${CXX:-c++} newer="Debian 12, Ubuntu 24.04 and later have one"
    if command -v cmake > /dev/null; then
        version=$(cmake --version | awk 'NR == 1 { print $3 }')
        printf '%s\n' 3.25 "$version" | sort -C -V ||
            die "CMake $version is too old: Maze Wars needs 3.25 or later. $newer."
    fi
    if command -v "${compiler%% *}" > /dev/null; then
        # shellcheck disable=SC2086 # CXX may hold options.
        version=$(printf '%s\n' '#ifdef __clang__' 'Clang __clang_major__ 16' '#else' \
            'GCC __GNUC__ 12' '#endif' | $compiler -E -P -x c++ - | grep .)
        local name found least
        read -r name found least <<< "$version"
        ((found >= least)) || die "$name $found is too old: Maze Wars needs $least or later." \
            "$newer; or install one and name it, as in CXX=g++-12."
    fi
}

refuse_old_tools
install tool
refuse_old_tools
install "$kinds" "$@"
install font || echo "Going on without those fonts: the game will use the system's own." >&2
