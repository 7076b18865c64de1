# shellcheck shell=bash
# Builds static libraries for another platform from Debian's source packages. Source it after
# common.sh, with `platform` set to a folder's name.

: "${platform:?}" "${foreign:?}"
prefix=$foreign/$platform
work=$foreign/$platform-sources
mkdir -p "$prefix"/{licences,built} "$work"

# library SOURCE_PACKAGE RECIPE [OPTION...]
# The recipe runs in the folder of the library's sources.
library() {
    local name=$1
    shift
    [[ ! -e $prefix/built/$name ]] || return 0
    say "Building $name for $platform"
    [[ -v apt ]] || private_apt "$work/apt" deb-src amd64
    rm -rf "${work:?}/$name"
    mkdir "$work/$name"
    (
        cd "$work/$name" || exit
        if ! "${apt[@]}" source --only-source "$name" >> log 2>&1; then
            say "The mirror lacks the newest $name; taking it WITHOUT its latest security update"
            quietly "$PWD/log" "${apt[@]}" source --only-source "$name/bookworm"
        fi
        cd ./*/ || exit
        quietly "$work/$name/log" "$@"
        cp debian/copyright "$prefix/licences/$name.txt"
    )
    touch "$prefix/built/$name"
    rm -r "${work:?}/$name"
}

# headers PACKAGE [CMAKE_NAME]
# A library that is all headers is the same on every system, so Debian's are copied.
headers() {
    local package=$1 name=${2:-}
    [[ ! -e $prefix/built/$package ]] || return 0
    dpkg -L "$package" | sed -n 's|^/usr/include/|include/|p' |
        tar -C /usr -c --no-recursion -T - | tar -C "$prefix" -x
    if [[ $name ]]; then
        mkdir -p "$prefix/share/$name"
        cat > "$prefix/share/$name/${name}Config.cmake" << END
add_library($name::$name INTERFACE IMPORTED)
target_include_directories($name::$name INTERFACE "$prefix/include")
END
    fi
    cp "/usr/share/doc/$package/copyright" "$prefix/licences/$package.txt"
    touch "$prefix/built/$package"
}
