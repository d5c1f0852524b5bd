# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# For the cases on the modules watch.

# Android's 5.10 has no devtmpfs to make the node.
load_refs() {
	fixture wc_refs
	kconfig DEVTMPFS || mdev -s
}

# It can be unloaded however the test ends.
refs_fixture() {
	load_refs
	trap 'FIXTURE=wc_refs run unpin' EXIT
}

watch_modules() {
	load probes=-freq-qos
	need_watch modules
	probe watch modules "$@"
}

# pins MODULE KEY...: its rows, which must add up to the kernel's count.
pins() {
	local module="$1" count

	shift
	holders modules | { grep " object=$module " || true; } > pins
	count=$(awk -v name="$module" '$1 == name { print $3 }' /proc/modules)
	if [ -s pins ]; then
		same "$(total value < pins) $(field effective < pins | sort -u)" "$count $count"
	else
		same 0 "$count"
	fi
	pick_or_none value "$@" < pins
}

make_refs_node() { mknod chrdev c "$(cat /sys/module/wc_refs/parameters/major)" 0; }

# files_agree_with_model OPERATIONS ROUNDS: $SEED may be set.
files_agree_with_model() {
	local status=0

	load_refs
	make_refs_node
	load probes=-freq-qos
	need_watch modules
	[ ! -e "/lib/modules/$(uname -r)/loop.ko" ] || use_stock loop
	model_files "${SEED:-1}" "$1" "$2" > counts || status=$?
	cat counts
	[ $status = 0 ] || fail "$(tail -n 1 counts)"
	has_share owned 15
	same "$(field unexplained < counts)" 0.0
	stats_say modules 'exact=1 listed=1'
}
