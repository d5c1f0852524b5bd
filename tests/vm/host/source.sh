# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Builds kernels from Debian's source. Object trees stay in the cache, so a
# change of configuration rebuilds only what it must.

SOURCE_PATCH=$ROOT/tests/vm/config/android-hooks.patch

# source_unpack PACKAGE [PATTERN...] DIR: the whole tree, or the files that match.
source_unpack() {
	local dir=${*: -1}

	need_packages xz-utils
	debian_unpack bookworm amd64 "$1" "$dir/deb"
	tar -xf "$dir/deb/usr/src/$1.tar.xz" -C "$dir" --strip-components=1 \
		--wildcards "${@:2:$#-2}"
	rm -r "$dir/deb"
}

source_unpack_patched() {
	source_unpack "$KERNEL_PACKAGE" "$1"
	patch -s -p1 -d "$1" < "$SOURCE_PATCH"
}

source_options() {
	local name

	for name in $KERNEL_CONFIGS; do words "$ROOT/tests/vm/config/$name.config"; done |
		tac | sort -s -u -t = -k 1,1
}

# source_configure SOURCE TREE: allnoconfig plus the options, each one checked.
source_configure() {
	local line

	mkdir -p "$2"
	source_options > "$2/wanted.config"
	kernel_make -C "$1" "O=$2" "KCONFIG_ALLCONFIG=$2/wanted.config" allnoconfig
	while read -r line; do
		if [[ $line == *=n ]]; then
			! grep -q "^${line%n}" "$2/.config"
		else
			grep -qx "$line" "$2/.config"
		fi || die "$line had no effect in $2/.config"
	done < "$2/wanted.config"
}

source_build() {
	local stamp source image=arch/arm64/boot/Image

	stamp=$KERNEL_DIR/built-$(source_options | cat - "$SOURCE_PATCH" | digest)
	[[ ! -e $stamp ]] || return 0
	rm -f "$KERNEL_DIR"/built-*

	need_packages bc bison flex gcc libc6-dev libelf-dev libssl-dev openssl patch perl
	source=$CACHE/$KERNEL_PACKAGE-$(digest < "$SOURCE_PATCH")
	cached "$source" source_unpack_patched
	source_configure "$source" "$KERNEL_DIR/build"
	say "building $KERNEL from source, once; this is slow"
	[[ $KERNEL_ARCH == arm64 ]] || image=arch/x86/boot/bzImage
	kernel_make -C "$KERNEL_DIR/build" "${image##*/}" modules
	ln -sf "build/$image" "$KERNEL_DIR/image"
	touch "$stamp"
}
