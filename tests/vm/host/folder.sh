# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Takes a kernel from a build folder that the user names. Nothing is written there.

# What the harness needs built in.
FOLDER_BUILT_IN='MODULES MODULE_UNLOAD BLK_DEV_INITRD BINFMT_SCRIPT PROC_FS SYSFS TMPFS DEBUG_FS
	EVENT_TRACING INET UNIX PCI SERIAL_8250 SERIAL_8250_PCI CPU_FREQ'
FOLDER_BUILT_IN_ARM64='PCI_HOST_GENERIC SERIAL_AMBA_PL011_CONSOLE'

folder_option() { sed -n "s/^CONFIG_$1=//p" "$KERNEL_FOLDER/.config"; }

# folder_select FOLDER: kernel_select's part for such a kernel.
folder_select() {
	local arch version

	[[ -f $1/.config && -f $1/Module.symvers ]] ||
		die "$1 is no kernel's build folder: it needs a .config, and the Module.symvers of 'make modules'"
	KERNEL_FOLDER=$(realpath "$1")
	case $(folder_option ARM64),$(folder_option X86_64) in
	y,)	arch=arm64 DEBIAN_ARCH=arm64 ;;
	,y)	arch=x86 DEBIAN_ARCH=amd64 ;;
	*)	die "the kernel in $1 is for neither arm64 nor x86-64" ;;
	esac
	KERNEL=$arch-$(basename "$KERNEL_FOLDER" | tr -c '[:alnum:].\n' -)-$(digest <<< "$KERNEL_FOLDER")
	KERNEL_DIR=$ROOT/build/kernels/$KERNEL

	[[ $(folder_option CC_IS_CLANG) ]] || return 0
	# The clang in PATH if it built this kernel, as a vendor's will have; or else Debian's.
	version=$(clang --version 2> /dev/null | head -n 1) || true
	KERNEL_LLVM=$(($(folder_option CLANG_VERSION) / 10000))
	[[ $(folder_option CC_VERSION_TEXT) != "\"$version\"" ]] || KERNEL_LLVM=from-path
}

folder_link() {
	local image=arch/arm64/boot/Image

	[[ $KERNEL_ARCH == arm64 ]] || image=arch/x86/boot/bzImage
	mkdir -p "$KERNEL_DIR"
	ln -sfn "$KERNEL_FOLDER" "$KERNEL_DIR/build"
	ln -sfn build "$KERNEL_DIR/modules"
	ln -sfn "build/$image" "$KERNEL_DIR/image"
}

# folder_check: say what it lacks now, as a guest that lacks it would only fall silent.
folder_check() {
	local built_in=$FOLDER_BUILT_IN name lacks=''

	if [[ $KERNEL_ARCH == arm64 ]]; then
		built_in+=" $FOLDER_BUILT_IN_ARM64"
		kernel_has CPUFREQ_DT || lacks=' CONFIG_CPUFREQ_DT'
	fi
	for name in $built_in; do
		[[ $(folder_option "$name") == y ]] || lacks+=" CONFIG_$name=y"
	done
	[[ -z $lacks ]] || die "to run the cases, the kernel in $KERNEL_FOLDER needs$lacks"
}
