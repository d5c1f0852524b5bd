# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Packs the guest's whole file system into $RUN/initramfs.

# list_tests [CASE...]: a line "NAME test_function" for each test to run.
list_tests() {
	local file name tests

	if (($# == 0)); then
		for file in "$ROOT/$SUITE"/cases/*.sh; do
			case $(head -n 1 "$file"),$SLOW in
			'# alone',* | '# slow',)	;;
			*)				set -- "$@" "$(basename "$file" .sh)" ;;
			esac
		done
		(($#)) || die "$SUITE/cases has nothing to run"
	fi
	for name; do
		file=$ROOT/$SUITE/cases/${name%%:*}.sh
		[[ -f $file ]] || die "there is no ${file#"$ROOT/"}"
		tests=$(sed -nE "s/^(test_\w+) *\(\).*/${name%%:*} \1/p" "$file")
		[[ $name != *:* ]] || tests=$(grep -Fx "${name/:/ }" <<< "$tests") || true
		[[ $tests ]] || die "$name names no test"
		echo "$tests"
	done
}

# copy_stock_module NAME DIR: the module, uncompressed, and those that it needs.
copy_stock_module() {
	local file needed

	file=$(find "$KERNEL_DIR/modules/" -regex ".*/${1//[-_]/[-_]}\\.ko\\(\\.xz\\)?" -print -quit)
	[[ $file ]] || return 0
	xz -dcf "$file" > "$2/$(basename "$file" .xz)"
	for needed in $(/sbin/modinfo -F depends "$file" | tr , ' '); do
		copy_stock_module "$needed" "$2"
	done
}

make_stock_modules() {
	local release name dir

	release=$(kernel_release)
	dir=$1/lib/modules/$release
	mkdir -p "$dir"
	for name in $(words "$ROOT/tests/vm/stock-modules"); do
		copy_stock_module "$name" "$dir"
	done
	cp "$KERNEL_DIR"/modules/modules.{builtin*,order} "$dir"
	/sbin/depmod -b "$1" "$release"
}

# guest_timeout: the seconds that one test may take.
guest_timeout() {
	if kernel_has KASAN; then echo "${TIMEOUT:-900}"; else echo "${TIMEOUT:-300}"; fi
}

guest_settings() {
	printf "export %s='%s'\n" KERNEL "$KERNEL" ARCH "$KERNEL_ARCH" V "${V-}" \
		TIMEOUT "$(guest_timeout)" MODULE_VARIABLES "${MODULE_VARIABLES[*]}" \
		HOST_REPO "$ROOT" HOST_TRIXIE "$TRIXIE" ICOUNT "$ICOUNT" RESULTS "$(results_port)"
}

# add_signed_module DIR: for a kernel that was built here with a key of its own.
add_signed_module() {
	local tree=$KERNEL_DIR/build

	[[ -z $KERNEL_FOLDER && -e $tree/certs/signing_key.pem ]] || return 0
	mkdir "$1"
	"$tree/scripts/sign-file" sha256 "$tree"/certs/signing_key.{pem,x509} \
		"$BUILD/whocalled.ko" "$1/whocalled.ko"
}

initramfs_make() {
	local root=$RUN/root busybox=$CACHE/busybox-$DEBIAN_ARCH stock file

	need_packages cpio
	cached "$busybox" debian_unpack bookworm "$DEBIAN_ARCH" busybox-static
	mkdir -p "$root"/{bin,cases,dev,etc,modules,proc,sys,tmp,usr/local/bin}
	cp "$busybox/bin/busybox" "$root/bin"
	if [[ -e $KERNEL_DIR/modules ]]; then
		stock=$KERNEL_DIR/stock-$(stat -Lc %Y "$KERNEL_DIR/modules/modules.order" |
					  cat - "$ROOT/tests/vm/stock-modules" | digest)
		cached "$stock" make_stock_modules
		cp -r "$stock/lib" "$root"
	fi

	for file in $(built_modules); do cp "$file" "$root/modules"; done
	add_signed_module "$root/modules/signed"
	for file in $(guest_programs); do cp "$ROOT/$file" "$root/usr/local/bin"; done
	for file in "$ROOT"/tests/vm/cases/*.inc "$ROOT/$SUITE"/cases/*; do cp "$file" "$root/cases"; done
	cp "$ROOT"/tests/vm/harness/* "$ROOT/packaging/perfetto.textproto" "$root/harness"
	cp "$KERNEL_DIR/build/.config" "$root/harness/config"
	[[ -z $GIVEN ]] || cp -r "$GIVEN" "$root/given"
	[[ -z $SCRIPT ]] || cp "$SCRIPT" "$root/harness/script"
	guest_settings > "$root/harness/settings"
	ln -s harness/init "$root/init"
	chmod 755 "$root"
	(cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) > "$RUN/initramfs"
}
