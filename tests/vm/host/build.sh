# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Builds our modules and programs for the selected kernel, all under build/.

# These always get the compiler's extra warnings, so that the linter need not build them again.
LINTED_KERNELS=(x86-6.12 arm64-6.1)

# build_select: name this kernel with its MODULE_VARIABLES, and give it a folder.
build_select() {
	local variable

	LABEL=$KERNEL
	for variable in "${MODULE_VARIABLES[@]}"; do
		variable=${variable#WHOCALLED_}
		LABEL+=+${variable//[^[:alnum:]]/-}
	done
	BUILD=$ROOT/build/$LABEL
}

# link_sources PATH...: mirror them in $BUILD as symbolic links. Only the newest
# kbuild can put an external module's objects anywhere but beside its sources.
link_sources() (
	local file

	cd "$ROOT"
	mkdir -p "$BUILD"
	find "$BUILD" -xtype l -delete
	find "$@" -type f \( -name '*.[chS]' -o -name '*.sh' -o -name '*.mk' \
		-o -name 'Kbuild*' -o -name Makefile \) ! -name '*.mod.c' |
	while read -r file; do
		[[ ! $BUILD/$file -ef $file ]] || continue
		mkdir -p "$(dirname "$BUILD/$file")"
		ln -sf "$ROOT/$file" "$BUILD/$file"
	done
)

# suite_folders NAME: those of tests/vm and of $SUITE, from the top of the tree.
suite_folders() {
	echo "tests/vm/$1"
	[[ $SUITE == tests/vm || ! -d $ROOT/$SUITE/$1 ]] || echo "$SUITE/$1"
}

module_folders() { echo .; suite_folders fixture; }

# build_module FOLDER [MAKE-ARGUMENT...]: "." for ours, or a folder of fixtures.
build_module() {
	local flags=-Werror warnings=''

	if [[ $1 == . ]]; then
		link_sources Kbuild common module trace
		# Debug info slows the build and every insmod; tests read only the fixtures'.
		flags+=' -g0'
	else
		link_sources "$1"
	fi
	[[ " ${LINTED_KERNELS[*]} " != *" $LABEL "* || ($1 != . && $1 != tests/vm/fixture) ]] || warnings=1
	# A module's BTF needs the whole vmlinux, which header packages lack.
	kernel_make -C "$(realpath "$KERNEL_DIR/build")" "M=$(realpath "$BUILD/$1")" \
		"KCFLAGS=$flags" "W=$warnings" CONFIG_DEBUG_INFO_BTF_MODULES= \
		"${MODULE_VARIABLES[@]}" "${@:2}" modules >&2
}

# build_modules [MAKE-ARGUMENT...]
build_modules() {
	local folder

	for folder in $(module_folders); do build_module "$folder" "$@"; done
}

# built_modules: the .ko files of the last build, and no stale one.
built_modules() {
	local folder

	for folder in $(module_folders); do
		sed -E "s/\.k?o\$/.ko/; s|^[^/]|$BUILD/$folder/&|" "$BUILD/$folder/modules.order"
	done
}

# guest_programs: the static programs that a guest gets, from the top of the tree.
guest_programs() {
	local folder source

	echo "build/static-$KERNEL_ARCH/whocalled"
	for folder in $(suite_folders guest); do
		for source in "$ROOT/$folder"/*.c; do
			echo "build/static-$KERNEL_ARCH/$folder/$(basename "$source" .c)"
		done
	done
}

# need_tool_packages VARIABLE...: install what these lists of tools/tools.mk name.
need_tool_packages() {
	local variable packages

	packages=$(for variable; do make_variable "$variable"; done)
	# shellcheck disable=SC2086 # one word for each package
	need_packages $packages
}

build_programs() {
	local targets sysroot=''

	mapfile -t targets < <(guest_programs)
	if [[ $KERNEL_ARCH == x86 ]]; then
		need_tool_packages TOOL_PACKAGES TOOL_STATIC_PACKAGES
		targets+=(tools)
	else
		need_tool_packages TOOL_PACKAGES
		sysroot=$("$ROOT/packaging/sysroot")
	fi
	locked "$ROOT/build/static-$KERNEL_ARCH/lock" \
		make -s "-j$(nproc)" -C "$ROOT" "SYSROOT_arm64=$sysroot" "${targets[@]}" >&2
}
