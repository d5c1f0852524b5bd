# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Builds kernels from Debian's source. Object trees stay in the cache, so a
# change of configuration rebuilds only what it must.

STRICT=$ROOT/tests/vm/strict

# source_fetch: set SOURCE to the patched source of the selected kernel.
source_fetch() {
	need_packages bc bison flex libelf-dev libssl-dev patch xz-utils
	SOURCE=$CACHE/$KERNEL_PACKAGE-$(digest < "$STRICT/android-hooks.patch")
	cached "$SOURCE" unpack_source
}

unpack_source() {
	debian_unpack "$KERNEL_SUITE" amd64 "$KERNEL_PACKAGE" "$1/deb"
	tar -xf "$1/deb/usr/src/$KERNEL_PACKAGE.tar.xz" --strip-components=1 -C "$1"
	rm -r "$1/deb"
	patch -s -p1 -d "$1" < "$STRICT/android-hooks.patch"
}

# source_configure TREE < OPTIONS: allnoconfig plus the options, each checked.
source_configure() {
	local line

	mkdir -p "$1"
	cat > "$1/wanted.config"
	kernel_make -C "$SOURCE" "O=$1" "KCONFIG_ALLCONFIG=$1/wanted.config" allnoconfig
	while read -r line; do
		if [[ $line == *=n ]]; then
			! grep -q "^${line%n}" "$1/.config"
		else
			grep -qx "$line" "$1/.config"
		fi || die "$line had no effect in $1/.config"
	done < "$1/wanted.config"
}

strict_options() { words "$STRICT/common.config"; words "$STRICT/$KERNEL_ARCH.config"; }

strict_build() {
	[[ $KERNEL_ARCH == x86 ]] || need_packages clang-19 lld-19 llvm-19
	locked "$KERNEL_DIR.lock" strict_update
}

strict_update() {
	local stamp image=arch/arm64/boot/Image

	stamp=$KERNEL_DIR/built-$(strict_options | cat - "$STRICT/android-hooks.patch" | digest)
	[[ ! -e $stamp ]] || return 0
	[[ $KERNEL_ARCH == arm64 ]] || image=arch/x86/boot/bzImage
	rm -f "$KERNEL_DIR"/built-*
	source_fetch
	strict_options | source_configure "$KERNEL_DIR/build"
	say "building $KERNEL, once: it takes some 25 minutes of CPU time"
	kernel_make -C "$KERNEL_DIR/build" "${image##*/}" modules
	ln -sf "build/$image" "$KERNEL_DIR/image"
	touch "$stamp"
}
