# shellcheck shell=bash
# What the scripts in this folder share. Sourcing it moves to the root of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
# Libraries, sysroots and clean roots. The toolchain files look here too.
export foreign=$PWD/build/foreign
export CMAKE_BUILD_PARALLEL_LEVEL=${JOBS:-$(nproc)}

say() { echo "== $*" >&2; }

die() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# quietly LOG COMMAND...    Adds the command's output to LOG, and shows the end of it on failure.
quietly() {
    local log=$1
    shift
    "$@" >> "$log" 2>&1 || {
        tail -n 40 "$log" >&2
        die "$1 failed; the whole of its output is in $log"
    }
}

# Prints "MIRROR SUITE" for each archive of Debian 12 that this system's apt uses, the main first.
debian_archives() {
    # shellcheck disable=SC2016 # The variables are apt's.
    apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Origin: Debian' 'Component: main' |
        grep -E ' bookworm(-updates|-security)?$' | sort -u -k 2 ||
        die "apt knows no mirror of Debian 12; on Debian 12, run apt-get update"
}

# private_apt FOLDER deb|deb-src ARCHITECTURE
# Sets `apt` to an apt-get that keeps its state in FOLDER and believes that nothing is installed.
private_apt() {
    local folder=$1 kind=$2 architecture=$3
    mkdir -p "$folder"/{lists/partial,cache/archives/partial,empty}
    touch "$folder/status"
    debian_archives |
        sed "s|.*|$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] & main|" \
            > "$folder/sources.list"
    cat > "$folder/apt.conf" << END
Dir::Etc::SourceList "$folder/sources.list";
Dir::Etc::SourceParts "$folder/empty";
Dir::State "$folder";
Dir::State::Status "$folder/status";
Dir::Cache "$folder/cache";
APT::Architecture "$architecture";
APT::Sandbox::User "$(id -un)";
#clear APT::Architectures;
#clear APT::Update;
END
    apt=(apt-get -qq -c "$folder/apt.conf")
    "${apt[@]}" update
}
