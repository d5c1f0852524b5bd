# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The tool's operands and names on the kernel's own functions and events, and how --wait ends.

has_field() { grep -qs "field:.* $2;" "$TRACEFS/events/$1/format"; }

test_a_member_is_a_string_and_a_result_an_errno() {
	need_btf
	need_functions
	grep -q ' do_filp_open$' /proc/kallsyms || skip 'this kernel has no do_filp_open'
	echo > here
	stat_rows do_filp_open --if "pathname->name ~ \"$PWD/*\"" --value 'pathname->name' \
		-- sh -c "cat $PWD/here $PWD/gone $PWD/gone /dev/null; true"
	same "$(field text < rows | sort | xargs) $(total count < rows)" "$PWD/gone $PWD/here 3"
	stat_rows do_filp_open --if 'pathname->name == gone' --value retval --by +value -- sh -c 'cat here gone; true'
	has "$(pick count value text < rows)" '^1 -2 -ENOENT [a-z_0-9]+$'
	stat_rows do_filp_open --if 'pathname->name == here' --value 'retval->f_inode->i_size' -- cat here here
	same "$(total sum < rows)" 2
	fails 1 'fd_install returns void' whocalled stat fd_install --value retval -d 0.1
}

test_a_duration_takes_a_unit() {
	need_functions
	grep -q ' hrtimer_nanosleep$' /proc/kallsyms || skip 'this kernel has no hrtimer_nanosleep'
	stat_rows hrtimer_nanosleep --value duration --if 'duration > 200ms' --calls 4 -- usleep 300000
	same "$(total count < rows)" 1
	between "$(total sum < rows)" 300000000 999000000000
	whocalled stat hrtimer_nanosleep --if 'duration > 1h' -- usleep 300000 > out
	has "$(cat out)" '^0 calls'
}

test_a_symbol_is_a_constant_and_a_key() {
	need_functions
	fixture wc_modes
	stat_rows wc_set_mode --if 'arg3:u64 == wc_mode_done' --value arg3:sym -- sh -c "$(script set)"
	same "$(pick count text < rows)" '2 wc_mode_done\x20[wc_modes] wc_sets'
	fails 1 'Did you mean wc_mode_done' whocalled stat wc_set_mode --if 'arg3:sym == wc_mode_doen' -d 0.1
}

test_a_function_pointer_is_a_symbol_by_its_type() {
	need_btf
	need_functions
	need_hook perf
	stat_rows workqueue:workqueue_execute_start --value function --if 'work->func == refresh_vm_stats' \
		-a -- sh -c 'echo 1 > /proc/sys/vm/stat_refresh'
	same "$(field text < rows | sort -u) $(total count < rows)" "refresh_vm_stats $(nproc)"
}

test_drops_and_allocations_go_by_name() {
	load probes=-freq-qos
	need_hook perf
	fixture wc_calls
	stat_rows kmem:kmalloc --level 1 --value gfp_flags --by +value --if 'gfp_flags & GFP_KERNEL && bytes_req == 777' \
		-- sh -c "$(script 'near 777')"
	has "$(pick count text < rows)" '^1 GFP_KERNEL [a-z_]+$'
	has_field skb/kfree_skb reason || skip 'a drop has no reason in this kernel'
	whocalled stat skb:kfree_skb --value reason --by +value --if 'reason == NO_SOCKET' -a \
		-- nslookup -type=a -retry=1 -timeout=1 host 127.0.0.1 > out
	has "$(squeezed out)" '^1 100.0% .*udp.* NO_SOCKET'
	has "$(whocalled list skb:kfree_skb)" '^    reason: .* NO_SOCKET '
}

test_a_recording_carries_the_names_of_a_late_event() {
	load probes=-freq-qos
	need_hook perf
	whocalled record wc_modes:wc_mode_set --wait --value mode --if mode -o trace.dat -- insmod /modules/wc_modes.ko
	rmmod wc_modes
	whocalled report trace.dat --by +value -f snapshot | grep ' count=' > rows
	same "$(pick count value text < rows)" '1 7 SLOW wc_sets, 2 3 FAST wc_sets'
}

test_wait_counts_what_a_modules_init_does() {
	need_functions
	[ -e "/lib/modules/$(uname -r)/loop.ko" ] || skip 'loop is not a module of this kernel'
	! grep -q '^loop ' /proc/modules || rmmod loop
	trap 'rmmod loop' EXIT
	whocalled stat loop_add --wait -a -- modprobe loop max_loop=3 > out
	has "$(cat out)" '^loop_add: 3 calls'
}

test_wait_says_what_never_came_and_what_was_refused() {
	need_functions
	need_hook perf
	fails 1 'wc_set_mdoe never turned up.* Did you mean wc_set_mode' \
		whocalled stat wc_set_mode wc_set_mdoe --wait -- insmod /modules/wc_modes.ko
	has "$(cat failed)" '^wc_set_mode: 5 calls'
	lacks "$(cat failed)" 'wc_set_mode never'
	rmmod wc_modes
	fails 1 "wc_mode_set turned up, but could not be probed: .*'FSAT'" \
		whocalled stat wc_modes:wc_mode_set --wait --if 'mode == FSAT' -- insmod /modules/wc_modes.ko
	rmmod wc_modes
	whocalled stat wc_set_mode --wait --if 'arg3:sym == wc_mode_doen' -- insmod /modules/wc_modes.ko 2> said
	has "$(cat said)" "no symbol 'wc_mode_doen'. Did you mean wc_mode_done"
	rmmod wc_modes
	fails 1 'cannot be read before it is loaded|has no BTF' whocalled stat wc_set_mode --wait --value name -d 0.1
	fails 2 'no pattern for tracepoints' whocalled stat 'wc_modes:*' --wait
	fails 2 'are for probes' whocalled holders --wait
}
