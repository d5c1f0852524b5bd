# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# whocalled holders and stack.

test_holders_adds_a_watch_and_leaves_it_on() {
	kconfig KPROBES || skip 'this kernel cannot hook functions'
	need_policies
	fixture wc_holds
	load probes=-freq-qos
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

	fails 1 'on already .* without size' whocalled holders freq-qos --size 99
	fails 1 'Did you mean wakeup' whocalled holders wakup
	whocalled holders --remove freq-qos
	prints_nothing cat "$WC/probes"
}

start_capped() {
	kconfig KPROBES || skip 'this kernel cannot hook functions'
	need_policies
	fixture wc_holds
}

test_the_tools_loading_leaves_freq_qos_on() {
	start_capped
	whocalled holders wakeup > /dev/null 2>&1
	run cap 0 400000 0
	whocalled holders > out
	has "$(squeezed out)" '^> 400 MHz wc_cap '
	has "$(cat out)" '^wakeup'
	whocalled holders --module other.ko 2> said > /dev/null
	has "$(cat said)" 'already loaded, so --module other.ko is ignored'

	whocalled holders --remove freq-qos
	whocalled holders > out 2> /dev/null
	has "$(squeezed out)" '^> 400 MHz '
}

test_stack_keeps_the_holders_of_a_running_watch() {
	start_capped
	load
	run cap 0 800000 0
	whocalled holders freq-qos --stack > out 2> said
	has "$(cat said)" 'keeps stacks of 64 frames from here on'
	run cap 1 400000 0
	whocalled holders freq-qos --stack --by +module --caller wc_cap > out
	has "$(squeezed out)" '^800 MHz wc_cap \[wc_holds\] wc_holds '
	has "$(squeezed out)" '^<- vfs_write$'
	same "$(cat "$WC/probes")" 'watch freq-qos stack'
}

test_intel_pstates_own_cap_is_shown_and_saved() {
	local cpu=/sys/devices/system/cpu

	start_capped
	load
	run cap 0 1600000 0
	mkdir -p cpu/intel_pstate cpu/cpufreq/policy0
	cp "${POLICY}0"/cpuinfo_m??_freq cpu/cpufreq/policy0
	echo active > cpu/intel_pstate/status
	echo 60 > cpu/intel_pstate/max_perf_pct
	mount -o bind cpu $cpu
	trap 'umount /sys/devices/system/cpu' EXIT
	whocalled holders > out
	whocalled holders -f snapshot -o saved
	whocalled record -w freq-qos -d 0.1 2> /dev/null
	for input in saved trace.dat; do whocalled report $input >> out; done
	same "$(squeezed out | grep -c '^> 1200 MHz ? unexplained .* intel_pstate/max_perf_pct$')" 3
	same "$(squeezed out | grep -c '^1600 MHz wc_cap ')" 3
}

test_a_watch_outlives_the_run_that_added_it() {
	need_functions
	fixture wc_holds
	whocalled holders cpu-latency -- sh -c ': > first; until [ -e second ]; do usleep 20000; done' > /dev/null &
	eventually test -e first
	whocalled holders cpu-latency -- sh -c \
		": > second; while [ -e /proc/$!/fd/0 ]; do usleep 20000; done; $(script 'latency_add 0 100')" > out
	wait $!
	has "$(squeezed out)" '^> 100 us wc_latency_add'
	prints_nothing cat "$WC/probes"
}

test_two_runs_each_get_their_own_commands_memory() {
	need_functions
	fixture wc_holds
	probe watch memory comm=nobody
	whocalled holders memory -f snapshot -- sh -c \
		"$(script 'leak 3 200') : > first; until [ -e second ]; do usleep 20000; done" > one &
	eventually test -e first
	whocalled holders memory -f snapshot -- sh -c "$(script 'leak 5 200') : > second" > two
	wait $!
	same "$(grep -c '^watch=memory object=.*wc_leaker' one) $(grep -c '^watch=memory object=.*wc_leaker' two)" '3 5'
	same "$(cat "$WC/probes")" 'watch memory comm=nobody'
}

test_diff_finds_the_caller_whose_memory_grew() {
	need_functions
	fixture wc_holds
	whocalled holders memory --comm leaker > /dev/null 2>&1
	as_task leaker leak 2 200
	whocalled holders memory -f snapshot -o before 2> /dev/null
	as_task leaker leak 10 200
	whocalled holders memory -f snapshot -o after 2> /dev/null
	whocalled diff before after > out
	has "$(squeezed out)" "^2 12 \+10 wc_leaker .* \+$(in_kib "$(slab_bytes 256 10)") KiB\$"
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

test_stack_does_not_say_that_a_thread_of_another_pid_namespace_waits() {
	kconfig PID_NS || skip 'this kernel has no pid namespaces'
	load probes=-freq-qos
	unshare -p -f --mount-proc sh -c 'taskset 4 sh -c ": > spinning; while :; do :; done" &
		until [ -e spinning ]; do usleep 10000; done; whocalled stack $!' > out
	has "$(cat out)" '^running or runnable, stack unknown: sh '
}
