# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# /proc/whocalled/running.

is_in() { grep -q "^cpu=$1 .*$2" "$WC/running"; }

test_running_shows_each_cpu() {
	load
	fixture wc_calls
	move_to 0
	on_cpu 1 spin 60 &
	taskset 4 sh -c 'while :; do :; done' &
	eventually is_in 1 'task=sh pid=[0-9]* state=kernel stack=wc_spinner+.*vfs_write'
	eventually is_in 2 "pid=$! state=user\$"
	eventually is_in 3 'state=idle$'
	eventually is_in 0 'task=grep .*state=kernel stack=.*vfs_read'
	kill $!
	run stop
	wait
	# The reader itself can be held up, by anything that waits for every CPU.
	for _ in 1 2 3; do
		on_cpu 1 deaf 8 &
		sleep 2
		cat "$WC/running" >> seen
		run stop
		wait
		if grep -q unreachable seen; then break; fi
	done
	has "$(cat seen)" '^cpu=1 state=unreachable$'
	eventually is_in 1 'state=idle$'
}
