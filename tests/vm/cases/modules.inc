# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# For the cases on modules that come and go.

# twin MODULE COMMAND
twin() { echo "$2" > "/sys/module/$1/parameters/run"; }

address_of() {
	awk -v name="$1" '$3 == name { print $1 }' /proc/kallsyms | grep '[^0]' || fail "$1 has no address"
}

# replace_first: unload wc_first, and load wc_other where it was.
replace_first() {
	local old

	old=$(address_of wc_first_caller)
	rmmod wc_first
	for _ in 1 2 3 4 5; do
		sleep 1
		insmod /modules/wc_other.ko
		[ "$(address_of wc_other_caller)" != "$old" ] || return 0
		rmmod wc_other
	done
	skip 'the kernel did not use the address again'
}

# cycle COUNT
cycle() {
	for _ in $(count_to "$1"); do
		insmod /modules/wc_first.ko
		twin wc_first call
		rmmod wc_first
	done
}

# cycles_use_nothing_up COUNT
cycles_use_nothing_up() {
	load sites=128 symbols=128 keys=32
	fixture wc_calls
	probe 'wc_target name=p stack'
	cycle "$1"
	same "$(rows p | pick count)" "$1 wc_first_caller, $1 wc_first_starter"
	between "$(stat_of sites used)" 1 64
}

need_loop_unloaded() {
	[ -e "/lib/modules/$(uname -r)/loop.ko" ] || skip 'loop is not a module of this kernel'
	! grep -q '^loop ' /proc/modules || rmmod loop
}
