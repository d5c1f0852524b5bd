# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# whocalled holders and stack.

test_holders_adds_a_watch_and_leaves_it_on() {
	kconfig KPROBES || skip 'this kernel cannot hook functions'
	need_policies
	fixture wc_holds
	whocalled holders > out 2> said
	has "$(cat said)" 'now watching freq-qos.* --remove freq-qos'
	run cap 0 800000 0
	run cap 1 1600000 0
	whocalled holders > out 2> said
	prints_nothing cat said
	has "$(squeezed out)" '^cpufreq policy0 .*max: 800 MHz$'
	has "$(squeezed out)" '^> 800 MHz wc_cap \[wc_holds\] .* winning for '
	has "$(squeezed out)" '^1.6 GHz wc_cap|^1600 MHz wc_cap'

	whocalled holders -f snapshot -o saved
	has "$(cat saved)" '^# build-id module=wc_holds id=[0-9a-f]+$'
	same "$(grep object= saved | pick object value winner pid)" "$(holders freq-qos | pick object value winner pid)"

	fails 1 'on already .* without stack' whocalled holders freq-qos --stack
	fails 1 'Did you mean wakeup' whocalled holders wakup
	whocalled holders --remove freq-qos
	prints_nothing cat "$WC/probes"
}

# in_kib BYTES: a pattern for that size as the tool rounds it, with a decimal below 10 KiB.
in_kib() { awk -v bytes="$1" 'BEGIN { printf bytes < 9.95 * 1024 ? "%.1f" : "%.0f", bytes / 1024 }' | sed 's/\./\\./'; }

test_holders_watches_for_as_long_as_a_command_runs() {
	need_functions
	fixture wc_holds
	whocalled holders memory --stack -- sh -c "$(script 'leak 10 200' 'tidy 5 64')" > out
	has "$(squeezed out)" "^$(in_kib "$(slab_bytes 256 10)") KiB 10 .* wc_leaker \[wc_holds\]\$"
	has "$(squeezed out)" '^<- vfs_write$'
	whocalled holders handles --acquire wc_open --release wc_close --key arg1:s32 --release-key arg2:s32 \
		--skip wc_opener_too -f snapshot -- sh -c "$(script 'open 1' 'open 2' 'open_too 3' 'close 1')" > out
	same "$(grep object= out | field object | sort | xargs) $(grep -c 'object=.*caller=wc_opener' out)" '2 3 1'
	prints_nothing cat "$WC/probes"
}

# shows REGEX ARGUMENT...: "whocalled stack" prints it, with each group on one line.
shows() {
	local regex="$1"

	shift
	whocalled stack "$@" > out
	awk '{ printf "%s%s", $0, $0 == "" ? "\n" : "" }' out | tr -s ' ' | grep -qE "$regex"
}

test_stack_shows_the_sleeping_and_the_running_while_others_exit() {
	local spinner

	fixture wc_holds
	for _ in 1 2 3; do as_task 'a\033[2J) R b' wait & done
	eventually shows '^3 threads in uninterruptible sleep: a\\x1b\[2J\) R b \([0-9]+\), .* wc_waiter\+.* vfs_write\+' --all
	fails 1 'no process or thread 99999' whocalled stack 99999 1
	has "$(cat failed)" '^sleeping: .* \(1\)$'
	for _ in 1 2 3; do run wake; done

	# A load would wait for the spinner.
	[ -e "$WC" ] || load probes=-freq-qos
	fixture wc_calls
	taskset 2 sh -c "$(script 'spin 60')" &
	spinner=$!
	eventually shows "^running in the kernel: sh \\($spinner\\) on CPU 1 .*wc_spinner\\+.* vfs_write\\+" $spinner
	run stop

	(while :; do /bin/true & /bin/true; wait; done) &
	for _ in 1 2 3; do shows '^sleeping: .*\(1\)|threads sleeping: .*\(1\)' --all; done
}

test_stack_says_when_a_thread_is_in_user_mode() {
	load probes=-freq-qos
	taskset 4 sh -c ': > spinning; while :; do :; done' &
	eventually test -e spinning
	eventually shows "^running in user mode: sh \\($!\\) on CPU 2\$" $!
}
