#!/usr/bin/env bash
# Tries the game as a newcomer would, in a Debian that has nothing else installed. It needs root.
# Usage: scripts/platforms/clean_root.sh package           On Debian 12, the .deb hosts a match; so
#                                                          does the tarball.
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

# hosts_a_match USER PROGRAM PICTURE    Call it with a network of its own.
hosts_a_match() {
    local user=$1 program=$2 picture=$3 screen display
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
        $program host --map citadel --bots 5 --start --window 1280x720 & host=\$!
        until $program query localhost --json | grep '\"state\":\"playing\"'; do
            kill -0 \$host
            ((SECONDS < 100))
        done
        $program swarm localhost --clients 3 --seconds 8 --json | grep '\"connected\":3'
        touch /tmp/playing
        until [[ -e /tmp/seen ]]; do sleep 0.2 && ((SECONDS < 200)); done
        kill \$host
        wait \$host"
    say "It hosted a match: $picture"
}

offline() {
    export root
    export -f inside hosts_a_match say
    unshare --net --pid --mount-proc --kill-child bash -euo pipefail -c '"$@"' bash "$@"
}

try_packages() {
    local packages install="apt-get install -y --no-install-recommends"
    packages=$(scripts/platforms/package.sh linux)
    xargs -d '\n' cp -t "$root/opt" <<< "$packages"

    say "Installing the .deb"
    quietly "$root.log" inside root "apt-get update && $install /opt/*.deb"
    offline hosts_a_match player mazewars "$foreign/roots/deb.png"

    say "Removing it, and unpacking the tarball beside SDL alone"
    quietly "$root.log" inside root "$install libsdl2-{ttf,mixer}-2.0-0 libpng16-16 \
            libfontconfig1 libfribidi0
        apt-get autopurge -y mazewars"
    inside player "tar -xf /opt/*.tar.gz && mv mazewars-* 'Maze Wärs'"
    offline hosts_a_match player "'Maze Wärs/bin/mazewars'" "$foreign/roots/tarball.png"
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
    offline hosts_a_match player mazewars/build/release/mazewars "$foreign/roots/source.png"
    say "scripts/test.sh"
    quietly "$root.log" inside player "mazewars/scripts/test.sh"
}

make_root
if [[ $trial == package ]]; then try_packages; else try_source; fi
rm -rf "$root"
say "Passed"
