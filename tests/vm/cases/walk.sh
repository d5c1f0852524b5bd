# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Our walk against the kernel's.

result() { field "$1" < /sys/module/wc_walk/parameters/result; }

test_over_100000_stacks_agree_frame_for_frame() {
	fixture wc_calls
	insmod /modules/wc_walk.ko
	while [ "$(result stacks)" -le 100000 ]; do
		mixed_work 100 &
		mixed_work 100
		wait $!
		run realigned 9
	done
	cat /sys/module/wc_walk/parameters/result
	same "$(result different)" 0
	between "$(result interrupted)" 1000 99999999
	between "$(result unusual)" 100 99999999
}
