# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Gets a kernel of tests/vm/kernels into the cache, and runs its kbuild.

kernel_names() { words "$ROOT/tests/vm/kernels" | awk '{ print $1 }'; }

# kernel_select NAME|FOLDER: set the variables that describe it. Once fetched,
# KERNEL_DIR holds "build" (the tree to build modules against), "image", and
# "modules" if it has stock ones.
kernel_select() {
	KERNEL_FOLDER='' KERNEL_SUITE='' KERNEL_CONFIGS='' KERNEL_LLVM=''
	if [[ $1 == */* ]]; then
		folder_select "$1"
	else
		read -r KERNEL KERNEL_SUITE DEBIAN_ARCH KERNEL_PACKAGE KERNEL_CONFIGS \
			< <(awk -v name="$1" '$1 == name' "$ROOT/tests/vm/kernels") ||
			die "no kernel is called '$1'; there are: $(kernel_names | xargs)"
		KERNEL_DIR=$CACHE/kernels/$KERNEL
		[[ " $KERNEL_CONFIGS " != *' android '* ]] || KERNEL_LLVM=19
	fi
	KERNEL_ARCH=${KERNEL%%-*}
	case $KERNEL_ARCH in
	x86)	TRIPLET=x86_64-linux-gnu COMPILER=(gcc libc6-dev) ;;
	arm64)	TRIPLET=aarch64-linux-gnu COMPILER=("gcc-$TRIPLET" libc6-dev-arm64-cross) ;;
	arm)	TRIPLET=arm-linux-gnueabihf COMPILER=("gcc-$TRIPLET") ;;
	esac
}

kernel_fetch() {
	need_packages make libelf1 libdw1 xz-utils kmod "${COMPILER[@]}"
	[[ $KERNEL_LLVM != [0-9]* ]] || need_packages {clang,lld,llvm}-"$KERNEL_LLVM"
	if [[ $KERNEL_FOLDER ]]; then
		locked "$KERNEL_DIR.lock" folder_link
	elif [[ $KERNEL_CONFIGS ]]; then
		locked "$KERNEL_DIR.lock" source_build
	else
		cached "$KERNEL_DIR" unpack_debian_kernel
	fi
	[[ $KERNEL_SUITE != trixie* ]] || trixie_fetch
}

# kernel_has OPTION: is CONFIG_OPTION y or m in the fetched kernel?
kernel_has() { grep -q "^CONFIG_$1=[ym]" "$KERNEL_DIR/build/.config"; }

kernel_release() { cut -d '"' -f 2 "$KERNEL_DIR/build/include/generated/utsrelease.h"; }

unpack_debian_kernel() {
	local dir=$1 headers release parts=() part name

	headers=$(debian_depends "$KERNEL_SUITE" "$DEBIAN_ARCH" "$KERNEL_PACKAGE" 'linux-headers-.*')
	release=${headers#linux-headers-}
	[[ $KERNEL_ARCH == arm ]] || parts=("linux-image-$release")
	for name in "$headers" "${parts[@]}"; do
		for part in $(debian_depends "$KERNEL_SUITE" "$DEBIAN_ARCH" "$name" \
				'linux-(headers|binary|modules|base)-[0-9].*'); do
			[[ " ${parts[*]} " == *" $part "* ]] || parts+=("$part")
		done
	done
	mkdir -p "$dir/usr/lib"
	ln -s usr/lib "$dir/lib"
	debian_unpack "$KERNEL_SUITE" "$DEBIAN_ARCH" "$headers" "${parts[@]}" "$dir"
	# kbuild's own programs run on this machine, whatever the kernel's architecture.
	part=$(debian_depends "$KERNEL_SUITE" "$DEBIAN_ARCH" "$headers" 'linux-kbuild-.*')
	debian_unpack "$KERNEL_SUITE" amd64 "$part" "$dir"

	sed -i "s|/usr/src/|$KERNEL_DIR&|g" "$dir/usr/src/$headers/Makefile"
	ln -s "usr/src/$headers" "$dir/build"
	ln -s "usr/lib/modules/$release" "$dir/modules"
	part=$(cd "$dir" && find boot usr/lib/modules -name 'vmlinuz*' -type f 2> /dev/null) || true
	[[ -z $part ]] || ln -s "${part%%$'\n'*}" "$dir/image"
}

# A tree of Debian 13, for the compilers of its kernels and for its bpftrace.
TRIXIE_PACKAGES=(gcc gcc-aarch64-linux-gnu make pahole bpftrace
		 bash dash coreutils diffutils findutils grep mawk sed)
TRIXIE=$CACHE/trixie-$(digest <<< "${TRIXIE_PACKAGES[*]}")

trixie_fetch() { cached "$TRIXIE" trixie_unpack "${TRIXIE_PACKAGES[@]}"; }

# trixie_unpack PACKAGE... DIR
trixie_unpack() {
	debian_root trixie amd64 "$@"
	ln -s mawk "${*: -1}/usr/bin/awk"
}

# in_trixie COMMAND...: run it with that tree's /usr, in a mount namespace of its own.
in_trixie() {
	# shellcheck disable=SC2016 # the inner shell expands these
	PATH=/usr/bin unshare --map-root-user --mount \
		sh -c 'mount --bind "$0/usr" /usr && exec "$@"' "$TRIXIE" "$@"
}

# with_compiler COMMAND...: run a make with this kernel's architecture and compiler.
with_compiler() {
	set -- "$@" "ARCH=$KERNEL_ARCH" "CROSS_COMPILE=$TRIPLET-"
	if [[ $KERNEL_LLVM ]]; then
		# Not LLVM=-VERSION, which kernels before 5.18 do not know.
		PATH=/usr/lib/llvm-$KERNEL_LLVM/bin:$PATH "$@" LLVM=1 LLVM_IAS=1
	elif [[ $KERNEL_SUITE == trixie* ]]; then
		in_trixie "$@"
	else
		"$@" "CC=$TRIPLET-gcc"
	fi
}

kernel_make() { with_compiler make -s "-j$(nproc)" "$@"; }
