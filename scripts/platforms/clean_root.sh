#!/usr/bin/env bash
# Tries the game as a newcomer would, in a Debian that has nothing else installed. It needs root.
# Usage: scripts/platforms/clean_root.sh package           On Debian 12, the .deb hosts each mode and
#                                                          serves its page; so does the tarball.
#        scripts/platforms/clean_root.sh source [12|13]    A clone of HEAD plays, then passes its
#                                                          tests. The default is Debian 13.
set -euo pipefail
# shellcheck source=scripts/platforms/common.sh
source "$(dirname "$0")/common.sh"

trial=${1:-}
case $trial:${2:-} in
package: | source:12) release=bookworm ;;
source: | source:13) release=trixie ;;
*)
    echo "usage: scripts/platforms/clean_root.sh package|source [12|13]" >&2
    exit 2
    ;;
esac
((EUID == 0)) || die "debootstrap and chroot need root; run it with sudo"
scripts/setup.sh test debootstrap git
root=$foreign/roots/$trial
mkdir -p "$foreign/roots"

make_root() {
    local bare=$foreign/roots/$release mirror
    if [[ ! -e $bare/.whole ]]; then
        say "Making a bare Debian, $release"
        read -r mirror _ <<< "$(debian_archives)"
        rm -rf "$bare"
        quietly "$bare.log" debootstrap --variant=minbase "$release" "$bare" "$mirror"
        debian_archives | sed "s/ bookworm/ $release/; s/.*/deb & main/" > "$bare/etc/apt/sources.list"
        cp /etc/hosts "$bare/etc/hosts"
        echo force-unsafe-io > "$bare/etc/dpkg/dpkg.cfg.d/throwaway"
        chroot "$bare" useradd --create-home player
        touch "$bare/.whole"
    fi
    rm -rf "$root" "$root.log"
    cp -a "$bare" "$root"
}

# inside USER COMMAND    Its mounts and processes are in namespaces, and so end with it.
inside() {
    local user=$1 command=$2
    # shellcheck disable=SC2016 # The inner shell expands them.
    unshare --mount --pid --kill-child sh -ec '
        mount --rbind "$1" "$1" && mount -t proc proc "$1/proc" && cd "$1"
        # Unlike chroot, pivot_root leaves the tests able to make namespaces of their own.
        pivot_root . mnt && umount --lazy /mnt
        exec env -i PATH=/usr/bin:/usr/sbin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
            DISPLAY="$4" SDL_AUDIODRIVER=dummy CMAKE_BUILD_PARALLEL_LEVEL="$5" \
            runuser -u "$2" -- bash -euo pipefail -c "cd; $3"
    ' sh "$root" "$user" "$command" "${screen:-}" "$CMAKE_BUILD_PARALLEL_LEVEL"
}

# hosts_a_match USER PROGRAM PICTURE MODE [OPTION]    Call it with a network of its own.
hosts_a_match() {
    local user=$1 program=$2 picture=$3 mode=$4 option=${5:-} screen display
    ip link set lo up
    # The display's abstract socket belongs to the network, so the root can reach it.
    read -r screen < <(exec Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten unix 2> /dev/null)
    display=$!
    # shellcheck disable=SC2064 # The variable will be gone by then.
    trap "kill $display" EXIT
    screen=:$screen
    rm -f "$root/tmp/playing" "$root/tmp/seen"
    (
        for _ in {1..600}; do [[ -e $root/tmp/playing ]] || sleep 0.2; done
        DISPLAY=$screen import -window root "$picture"
        touch "$root/tmp/seen"
    ) &
    inside "$user" "
        $program host --mode $mode $option --map citadel --bots 5 --start --window 1280x720 & host=\$!
        until $program query localhost --json | grep '\"state\":\"playing\"'; do
            kill -0 \$host
            ((SECONDS < 100))
        done
        $program swarm localhost --clients 3 --seconds 8 --json | grep '\"connected\":3'
        if [[ '$option' == --web ]]; then
            exec 3<> /dev/tcp/127.0.0.1/34254
            printf 'GET /mazewars.wasm HTTP/1.0\r\nAccept-Encoding: gzip\r\n\r\n' >&3
            ((\$(timeout 5 cat <&3 | wc -c) > 1000000))
        fi
        touch /tmp/playing
        until [[ -e /tmp/seen ]]; do sleep 0.2 && ((SECONDS < 200)); done
        kill \$host
        wait \$host"
    say "It hosted a match: $picture"
}

# hosts_each_mode PROGRAM NAME [OPTION]
hosts_each_mode() {
    local mode
    export root
    export -f inside hosts_a_match say
    for mode in deathmatch flag siege hunt; do
        unshare --net --pid --mount-proc --kill-child bash -euo pipefail -c '"$@"' bash \
            hosts_a_match player "$1" "$foreign/roots/$2-$mode.png" $mode "${3:-}"
    done
}

try_packages() {
    local packages web='' install="apt-get install -y --no-install-recommends"
    packages=$(scripts/platforms/package.sh linux)
    xargs -d '\n' cp -t "$root/opt" <<< "$packages"
    [[ ! -d build/web/page ]] || web=--web

    say "Installing the .deb"
    quietly "$root.log" inside root "apt-get update && $install /opt/*.deb"
    hosts_each_mode mazewars deb $web

    say "Removing it, and unpacking the tarball beside SDL alone"
    quietly "$root.log" inside root "$install libsdl2-{ttf,mixer}-2.0-0 libpng16-16 \
            libfontconfig1 libfribidi0
        apt-get autopurge -y mazewars"
    inside player "tar -xf /opt/*.tar.gz && mv mazewars-* 'Maze Wärs'"
    hosts_each_mode "'Maze Wärs/bin/mazewars'" tarball $web
}

try_source() {
    say "Cloning"
    git clone --quiet --bare --no-local . "$root/opt/mazewars.git"
    chown -R --reference="$root/home/player" "$root/opt/mazewars.git"
    quietly "$root.log" inside root "apt-get update
        apt-get install -y --no-install-recommends git sudo
        echo 'player ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/player"
    inside player "git clone --quiet file:///opt/mazewars.git"

    say "scripts/play.sh"
    quietly "$root.log" inside player "mazewars/scripts/play.sh --version"
    hosts_each_mode mazewars/build/release/mazewars source
    say "scripts/test.sh"
    quietly "$root.log" inside player "mazewars/scripts/test.sh"
}

make_root
if [[ $trial == package ]]; then try_packages; else try_source; fi
rm -rf "$root"
say "Passed"
