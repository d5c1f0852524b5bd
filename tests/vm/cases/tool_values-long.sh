# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The tool's operands and names on the kernel's own functions and events, and how --wait ends.

test_a_member_is_a_string_and_a_result_an_errno() {
	need_btf
	need_functions
	grep -q ' do_filp_open$' /proc/kallsyms || skip 'this kernel has no do_filp_open'
	echo > here
	has "$(table stat do_filp_open --if "pathname->name ~ \"$PWD/*\"" --value 'pathname->name' \
		-- sh -c "cat $PWD/here $PWD/gone $PWD/gone /dev/null; true")" "^1 [a-z_0-9]+ $PWD/here, 2 [a-z_0-9]+ $PWD/gone\$"
	has "$(table stat do_filp_open --if 'pathname->name == gone' --value retval --by +value \
		-- sh -c 'cat here gone; true')" '^1 [a-z_0-9]+ -ENOENT$'
	whocalled stat do_filp_open --if 'pathname->name == here' --value 'retval->f_inode->i_size' \
		-f snapshot -o out -- cat here here
	same "$(grep ' count=' out | total sum)" 2
	fails 1 'fd_install returns void' whocalled stat fd_install --value retval -d 0.1
}

test_a_duration_takes_a_unit() {
	need_functions
	grep -q ' hrtimer_nanosleep$' /proc/kallsyms || skip 'this kernel has no hrtimer_nanosleep'
	whocalled stat hrtimer_nanosleep --value duration --if 'duration > 200ms' --calls 4 -f snapshot -- usleep 300000 > out
	same "$(grep ' count=' out | total count)" 1
	between "$(grep ' count=' out | total sum)" 200000001 999000000000
	has "$(cat out)" ' bucket_ns='
	same "$(table stat hrtimer_nanosleep --if 'duration > 1h' -- usleep 300000)" none
}

test_a_symbol_is_a_constant_and_a_key() {
	need_functions
	fixture wc_modes
	same "$(table stat wc_set_mode --if 'arg3:u64 == wc_mode_done' --value arg3:sym -- sh -c "$(script set)")" \
		'2 wc_sets wc_mode_done [wc_modes]'
	fails 1 'Did you mean wc_mode_done' whocalled stat wc_set_mode --if 'arg3:sym == wc_mode_doen' -d 0.1
}

test_a_function_pointer_is_a_symbol_by_its_type() {
	local refresh='echo 1 > /proc/sys/vm/stat_refresh'

	need_functions
	need_hook perf
	has "$(table stat workqueue:workqueue_execute_start --value function --if 'function == refresh_vm_stats' \
		-a -- sh -c "$refresh")" "^$(nproc) [a-z_]+ refresh_vm_stats\$"
	need_btf
	has "$(table stat queue_work_on --value 'work->func' --if 'work->func ~ refresh_vm_*' \
		-- sh -c "$refresh")" "^$(nproc) [a-z_]+ refresh_vm_stats\$"
}

test_allocations_go_by_name() {
	load probes=-freq-qos
	need_hook perf
	fixture wc_calls
	! grep -q ___GFP_IO_BIT "$TRACEFS/events/kmem/kmalloc/format" || need_btf
	has "$(table stat kmem:kmalloc --value gfp_flags --by +value --if 'gfp_flags & GFP_KERNEL && bytes_req == 777' \
		-- sh -c "$(script 'near 777')")" '^1 [a-z_]+ GFP_KERNEL$'
}

test_drops_go_by_name() {
	load probes=-freq-qos
	need_hook perf
	grep -q 'field:.* reason;' "$TRACEFS/events/skb/kfree_skb/format" || skip 'a drop has no reason in this kernel'
	has "$(table stat skb:kfree_skb --value reason --by +value --if 'reason == NO_SOCKET' -a \
		-- sh -c 'nslookup -type=a -retry=1 -timeout=1 host 127.0.0.1 > /dev/null; true')" '^1 [a-z_0-9]*udp[a-z_0-9]* NO_SOCKET$'
	has "$(whocalled list skb:kfree_skb)" '^    reason: .* NO_SOCKET '
}

test_a_recording_carries_the_names_of_a_late_event() {
	load probes=-freq-qos
	need_hook perf
	whocalled record wc_modes:wc_mode_set --wait --value mode --if mode -o trace.dat -- insmod /modules/wc_modes.ko
	rmmod wc_modes
	same "$(table report trace.dat --by +value)" '1 wc_sets SLOW insmod, 2 wc_sets FAST insmod'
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
