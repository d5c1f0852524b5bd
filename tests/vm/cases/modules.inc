# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# For the cases on modules that come and go.

# twin MODULE COMMAND
twin() { echo "$2" > "/sys/module/$1/parameters/run"; }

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
