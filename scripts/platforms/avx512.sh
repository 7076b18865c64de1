#!/usr/bin/env bash
# Runs the renderer's comparison of instruction sets on an emulated processor with AVX-512, for
# machines that have none. qemu cannot emulate it, so this boots Debian's kernel in Bochs.
# Usage: scripts/platforms/avx512.sh [TEST_RENDER]    The default is built from this checkout.
set -euo pipefail
# shellcheck source=scripts/platforms/common.sh
source "$(dirname "$0")/common.sh"

scripts/setup.sh play bochs bochs-term bochsbios vgabios syslinux mtools busybox-static cpio
program=${1:-build/release/test_render}
if (($# == 0)); then
    cmake --preset release --log-level=WARNING
    cmake --build build/release --target test_render
fi
work=$foreign/avx512
rm -rf "$work"
mkdir -p "$work"/{root,disc}

say "Making a disc"
ldd "$program" | grep -o '/[^ ]*' | xargs cp --parents -t "$work/root"
cp "$program" "$work/root/test_render"
cd "$work"
cp /bin/busybox root
cat > root/init << 'END'
#!/busybox sh
/test_render --success 'every instruction set*' > /results
echo "status $?; $(/busybox grep -c '"AVX3"$' /results) lines name AVX-512"
/busybox tail -n 12 /results
/busybox poweroff -f
END
chmod +x root/init
(cd root && find . | cpio --quiet -o -H newc) > disc/initrd
quietly log apt-get download "$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends/ { print $2 }')"
dpkg --fsys-tarfile linux-image-*.deb | tar -xO --wildcards './boot/vmlinuz-*' > disc/linux
# The kernel is kept off the features that the test does not need Bochs to emulate.
echo "default linux initrd=initrd console=ttyS0,115200 quiet mitigations=off clearcpuid=xsaves,xsavec,pku,fsrm" \
    > disc/syslinux.cfg
mformat -C -i disc.img -t 100 -h 16 -s 63 ::
mcopy -i disc.img disc/* ::
syslinux --install disc.img

say "Booting it"
cat > bochsrc << 'END'
cpu: model=corei7_skylake_x, ips=20000000
megs: 256
display_library: term
ata0-master: type=disk, path=disc.img, cylinders=100, heads=16, spt=63
boot: disk
com1: enabled=1, mode=file, dev=console
sound: driver=dummy
log: bochs.log
END
# It starts in its debugger, and counts switching off as a failure.
echo continue > commands
TERM=vt100 timeout -s KILL 3600 bochs -q -f bochsrc -rc commands < /dev/null >> log 2>&1 || true
cat console
grep -Eq '^status 0; [1-9]' console || die "it failed; see $work"
say "Passed"
