# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Text that comes and goes.

keeps_old_names() {
	probe "$TARGET emit"
	enable_event call
	insmod /modules/wc_first.ko
	twin wc_first call
	twin wc_first call
	replace_first
	twin wc_other call
	rmmod wc_other
	same "$(rows p | grep -v wc_other_starter | pick count)" \
		'1 wc_first_starter, 1 wc_other_caller, 2 wc_first_caller'
	has "$(rows p)" 'caller=wc_other_starter\+[0-9a-fx/]+ \[wc_other\]$'
	same "$(events call | grep -o '\[.*\]' | uniq | xargs)" '[wc_first] [wc_other]'
}
test_the_next_module_at_an_address_gets_its_own_names() { each_hook keeps_old_names; }

test_a_probe_does_not_land_on_the_next_module() {
	load probes=-freq-qos
	fixture wc_calls
	insmod /modules/wc_first.ko
	probe 'wc_first_caller name=f'
	twin wc_first call
	replace_first
	twin wc_other call
	same "$(stat_of f attached) $(stat_of f hits)" '0 1'
	insmod /modules/wc_first.ko
	twin wc_first call
	same "$(stat_of f attached) $(stat_of f hits)" '1 2'
	probe -f
	rmmod wc_first wc_other
}

comes_back() {
	probe "$TARGET"
	run chain 1
	if [ "$HOOK" = perf ]; then
		same "$(stat_of p pins)" wc_calls
		if rmmod wc_calls 2> /dev/null; then fail 'a counter did not pin its module'; fi
		return
	fi
	lacks "$(stats_row p)" ' pins='
	rmmod "$FIXTURE"
	same "$(stat_of p attached)" 0
	fixture "$FIXTURE"
	run chain 2
	same "$(stat_of p attached) $(rows p | pick count)" '1 3 wc_inner'
}
test_a_probe_attaches_again_when_its_module_returns() { each_hook comes_back; }

test_loading_and_unloading_does_not_use_up_the_cache() { cycles_use_nothing_up 130; }

# waits NAME...: none has been attached yet.
waits() {
	local name

	for name; do stats_say "$name" 'attached=0 waiting=1 hits=0'; done
}

test_wait_hooks_a_module_before_its_init_runs() {
	load 'probes="-freq-qos; wc_late_add name=early wait value=arg1:s32"'
	probe 'wc_late_* name=glob wait'
	probe 'wc_late_finish name=untraced wait'
	probe 'wc_late:wc_unit_added name=event wait level=0'
	probe 'wc_nonesuch wait'
	waits early glob untraced event wc_nonesuch
	has "$(cat "$WC/probes")" '^wc_nonesuch wait$'
	insmod /modules/wc_late.ko
	same "$(rows early | pick count sum)" '3 6 wc_late_starter'
	same "$(rows untraced | pick count)" '1 wc_late_starter'
	same "$(rows event | pick count)" '3 wc_late_add'
	has "$(rows glob | pick target count)" '^wc_late_add 3 wc_late_starter'
	stats_say early attached=1
	lacks "$(stats_row early)" waiting
	waits wc_nonesuch
	rmmod wc_late
	lacks "$(stats_row early)" waiting
	prints_nothing cat "$WC/errors"
}

test_wait_reads_a_field_of_a_tracepoint_that_comes_later() {
	load probes=-freq-qos
	need_hook perf
	probe 'wc_late:wc_unit_added name=p wait level=0 value=unit if=unit!=2'
	probe 'wc_late:wc_unit_added name=wrong wait value=colour'
	insmod /modules/wc_late.ko
	same "$(rows p | pick count sum)" '2 4 wc_late_add'
	waits wrong
	has "$(cat "$WC/errors")" "^errno=EINVAL pid=[0-9]+ reason=.*no .*field 'colour'"
	has "$(dmesg)" "no .*field 'colour'"
}

test_wait_follows_the_calls_of_an_init_that_fails() {
	load_for_returns
	probe 'wc_late_add name=p wait value=retval:s32'
	probe 'wc_late_finish name=untraced wait value=retval:s32'
	probe 'wc_late:wc_unit_added name=event wait level=0 value=unit'
	if insmod /modules/wc_late.ko error=5 2> /dev/null; then fail 'the init function did not fail'; fi
	same "$(rows p | pick min max), $(rows untraced | pick min)" '10 30 wc_late_starter, -5 wc_late_starter'
	stats_say p attached=0
	stats_say event attached=0
	echo clear > "$WC/callers"
	insmod /modules/wc_late.ko
	same "$(rows p | pick count sum), $(rows event | pick count sum)" '3 60 wc_late_starter, 3 6 wc_late_add'
}

test_wait_counts_the_devices_that_the_loop_driver_adds() {
	need_loop_unloaded
	load_for_returns
	probe 'loop_add wait'
	probe 'loop_add name=numbers wait value=retval:s32'
	modprobe loop max_loop=3
	same "$(echo /sys/block/loop*)" '/sys/block/loop0 /sys/block/loop1 /sys/block/loop2'
	rmmod loop
	same "$(rows loop_add | total count) $(rows numbers | total sum)" '3 3'
	has "$(rows loop_add)" ' caller=.* \[loop\]'
}

test_a_recording_tells_two_modules_at_one_address_apart() {
	start_calls
	insmod /modules/wc_first.ko
	whocalled record wc_target 2> said &
	eventually recorders_are 1
	twin wc_first call
	replace_first
	twin wc_other call
	twin wc_other call
	rmmod wc_other
	kill -INT $!
	wait $!
	same "$(whocalled report -f snapshot trace.dat | grep ' count=.*_caller' | pick count)" \
		'1 wc_first_caller, 2 wc_other_caller'
}
