# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# retval and duration, beside other tracers, in interrupts, in crowds and as modules leave.

TRAMPOLINES='(kretprobe|rethook)_trampoline|return_to_handler'

follows_a_crowd() {
	probe 'wc_waits name=p value=arg2:str,retval:s32 stack'
	run sleep 2000
	stats_say p 'under_way=2000 lost=0'
	run wake
	same "$(rows p | pick text count sum2)" 'sleeper 2000 84000 wc_sleeper'
	stats_say p 'exact=1 hits=2000 counted=2000 lost=0 under_way=0'
}
test_thousands_of_sleepers_are_all_counted() { with_returns follows_a_crowd; }

runs_out_of_room() {
	probe 'wc_waits name=p value=duration calls=100'
	run sleep 250
	run wake
	stats_say p 'hits=250 counted=100 lost=150 lost_missed=150 under_way=0 calls=100'

	# A task that exits gives its room back.
	echo clear > "$WC/callers"
	run sleep 100
	run wake 1
	eventually stats_have p 'lost_unreturned=100 under_way=0'
	eventually follows_a_hundred

	probe 'wc_recurses name=deep value=retval:s32 calls=4'
	run recurse 9
	same "$(rows deep | total sum)" $((9 + 8 + 7 + 6))
	stats_say deep 'hits=10 counted=4 lost_missed=6'
}
test_past_calls_each_call_is_counted_as_lost() { with_returns runs_out_of_room; }

# The kernel frees an exited task's calls after a grace period.
follows_a_hundred() {
	echo clear > "$WC/callers"
	run sleep 100
	run wake
	stats_have p 'hits=100 counted=100'
}

keeps_each_limit() {
	probe 'wc_waits name=small value=duration calls=5'
	probe 'wc_waits name=large value=duration calls=50'
	probe 'wc_waits name=plain'
	probe 'wc_waits name=picky value=duration calls=5 if=arg1:s32==0'
	run sleep 30
	run wake
	stats_say large 'hits=30 counted=30'
	stats_say plain 'hits=30 counted=30'
	same "$(stat_of small hits) $(($(stat_of small counted) + $(stat_of small lost_missed)))" '30 30'
	stats_say picky 'hits=30 filtered=30 lost=0'
}
test_one_probes_small_limit_costs_the_others_nothing() { with_returns keeps_each_limit; }

is_cleared() {
	probe 'wc_waits name=p value=retval:s32'
	run sleep 2
	run wake
	run sleep 5
	echo clear p > "$WC/callers"
	stats_say p 'hits=0 under_way=5'
	run wake
	same "$(rows p | pick count sum)" '5 210 wc_sleeper'
	stats_say p 'hits=5 lost=0 under_way=0'

	# A probe of the same name does not inherit the calls of the last.
	run sleep 5
	probe -p
	probe 'wc_waits name=p value=arg2:str,duration'
	run sleep 1
	run wake
	same "$(rows p | pick count text)" '1 sleeper wc_sleeper'
	stats_say p 'hits=1 lost=0 under_way=0'
}
test_clearing_or_replacing_a_probe_with_calls_under_way() { with_returns is_cleared; }

test_the_functions_module_leaves_with_calls_under_way() {
	local untraced function=wc_passes

	load_for_returns
	fixture wc_returns
	for untraced in 0 1; do
		insmod /modules/wc_passing.ko untraced=$untraced
		probe "$function name=p value=retval:s32"
		probe 'wc_waits name=inner value=arg3:sym,retval:s32'
		run sleep 4
		stats_say p under_way=4
		rmmod wc_passing
		insmod /modules/wc_late.ko
		run wake
		stats_say p 'attached=0 hits=4 under_way=0'
		same $(($(stat_of p counted) + $(stat_of p lost_unreturned))) 4
		same "$(rows inner | pick text count sum2)" 'wc_passenger\x20[wc_passing] 4 168 wc_sleeper'

		echo clear > "$WC/callers"
		insmod /modules/wc_passing.ko untraced=$untraced
		run sleep 2
		run wake
		same "$(rows p | pick count sum)" '2 84 wc_sleeper'
		printf -- '-%s\n' p inner > "$WC/probes"
		rmmod wc_passing wc_late
		function=wc_passes_untraced
	done
}

shares_in_any_order() {
	local order name

	for order in 'a b plain' 'plain a b' 'b plain a'; do
		for name in $order; do
			case $name in
			a)	probe 'wc_echo name=a value=retval:s32 stack=3' ;;
			b)	probe 'wc_echo name=b if=duration>=0 stack=3' ;;
			plain)	probe 'wc_echo name=plain stack=3' ;;
			esac
		done
		# Each is removed in turn, and the rest go on.
		while [ "$order" ]; do
			echo clear > "$WC/callers"
			run each 2 1 1
			run jump 1
			for name in $order; do
				same "$name $(rows "$name" | pick count)" "$name 1 wc_jumps (tail), 2 wc_asks_each"
				has "$(rows "$name" | stacks)" '^wc_echo;wc_jumps \(tail\);wc_asks_jumper$'
			done
			probe "-${order%% *}"
			order=$(echo "$order" | cut -s -d ' ' -f 2-)
		done
	done
}
test_two_return_probes_and_a_plain_one_in_any_order() { with_returns shares_in_any_order; }

# is_whole [REGEX]: or else the deepest stack matches that, and a tail call may have no caller.
is_whole() {
	echo clear > "$WC/callers"
	run recurse 2
	run jump 2
	same "$(rows p | pick value)" '0 wc_recurses, 1 wc_recurses, 2 wc_asks_deeply'
	has "$(rows p | grep ' value=0 ' | stacks)" "^(wc_recurses;){3}wc_asks_deeply;.*;vfs_write;${1:+|$1}"
	has "$(rows inner | pick sum)" "^3 (wc_jumps \(tail\)${1:+|\?})\$"
	lacks "$(cat "$WC/callers")" "$TRAMPOLINES"
}

# beside START STOP [REGEX]: another tracer, which starts first and then last. REGEX is for the latter.
beside() {
	load_for_returns
	fixture wc_returns
	echo 'the other tracer starts first'
	$1
	probe 'wc_recurses name=p value=retval:s32 by=value stack'
	probe 'wc_echo name=inner value=retval:s32'
	probe 'wc_jumps name=outer value=retval:s32'
	is_whole
	$2
	is_whole
	echo 'the other tracer starts last'
	$1
	is_whole "${3-}"
	$2
}

start_kretprobes() {
	# shellcheck disable=SC2016 # it is for the kernel to read
	kprobe_events 'r:theirs wc_recurses result=$retval:s32' 'r wc_echo' 'r wc_jumps'
	: > "$TRACEFS/trace"
}

stop_kretprobes() {
	same "$(grep ' theirs: ' "$TRACEFS/trace" | field result | xargs)" '0 1 2'
	end_kprobe_events
}

test_beside_kretprobe_events() {
	need_kprobe_events
	sees_past_kretprobes || skip "this kernel hides the return address under someone's kretprobe"
	beside start_kretprobes stop_kretprobes
}

start_graph() {
	echo ':mod:wc_returns' > "$TRACEFS/set_ftrace_filter"
	echo function_graph > "$TRACEFS/current_tracer"
}

stop_graph() {
	same "$(grep -c ' wc_recurses.*() {' "$TRACEFS/trace")" 3
	echo nop > "$TRACEFS/current_tracer"
}

test_beside_function_graph() {
	kconfig FUNCTION_GRAPH_TRACER || skip 'this kernel has no function_graph'
	# The kernel cannot give back an address that function_graph and then a kretprobe have replaced.
	beside start_graph stop_graph '^(wc_recurses;){2,3}\?$'
}

follows_interrupts() {
	probe 'wc_target name=p value=arg1:s32,duration by=task stack'
	probe 'wc_spinner name=under value=retval:s32,duration'
	run hardirq
	run softirq
	same "$(rows p | pick count sum context)" '1 1 hardirq wc_in_hardirq, 1 2 softirq wc_in_softirq'
	has "$(rows p | stacks)" '^wc_target;wc_in_hardirq;.*;wc_spinner;wc_spinner_caller;.*;vfs_write;'
	same "$(rows under | pick count sum)" '2 0 wc_spinner_caller'
	between "$(rows p | grep context=hardirq | field sum2)" 1 "$(rows under | field sum2)"
}
test_calls_in_interrupts() { with_and_without_ftrace wc_calls follows_interrupts; }

test_a_call_in_an_nmi_is_counted_or_lost() {
	load_for_returns
	fixture wc_calls
	[ "$ARCH" != x86 ] || run take_nmi
	probe 'wc_target name=p value=duration'
	inject_nmi
	eventually stats_have p 'hits=1 under_way=0'
	if stats_have p counted=1; then same "$(rows p | pick)" wc_in_nmi; else stats_say p lost_missed=1; fi
}

has_a_cause() {
	probe 'wc_echo name=p value=duration,retval:s32 cause stack=3'
	run queue
	same "$(rows p | pick sum2 cause_kind)" '9 work wc_asks_in_work'
	has "$(rows p | field cause)" '^wc_queues\+'
	lasted "$(rows p | field sum)"
}
test_a_followed_call_has_its_cause() { with_returns has_a_cause; }

test_a_glob_follows_each_of_its_functions() {
	load_for_returns
	fixture wc_returns
	probe 'wc_[ejr]*[osz] name=p value=retval:s32'
	run jump 2
	run recurse 2
	same "$(rows p | pick target count sum)" \
		'wc_echo 2 3 wc_jumps (tail), wc_jumps 2 3 wc_asks_jumper, wc_recurses 1 2 wc_asks_deeply, wc_recurses 2 1 wc_recurses'
	stats_say p 'hits=7 lost=0 calls=256'
}

test_a_glob_of_too_many_functions_is_refused() {
	load_for_returns
	refused E2BIG 'at most 256 functions' 'ip* value=duration'
}

keeps_names() {
	probe 'wc_waits name=p value=arg2:str,duration stack'
	run sleep 1
	for _ in 1 2; do
		probe 'kmem:kmem_cache_alloc name=filler stack'
		mixed_work 2
		between "$(stat_of symbols used)" 65 128
		probe -filler
		between "$(stat_of symbols used)" 0 40
	done
	probe 'wc_echo name=next stack'
	run each 1
	run wake
	same "$(rows p | pick count text)" '1 sleeper wc_sleeper'
	has "$(rows p | stacks)" '^wc_waits;wc_sleeper;kthread;'
}
test_a_call_under_way_keeps_its_names_through_a_sweep() { with_returns keeps_names symbols=128; }

test_processes_that_exit_inside_a_system_call() {
	load_for_returns
	cp /bin/busybox true
	probe 'do_group_exit name=p value=duration comm=true'
	for _ in 1 2 3; do ./true; done
	eventually stats_have p 'counted=0 lost=3 lost_unreturned=3 under_way=0'
}

test_the_scheduler_and_the_allocator_under_load() {
	local name

	load_for_returns
	probe 'schedule name=a value=duration by=duration stack'
	probe 'kfree name=b value=duration'
	probe 'vfs_* name=c value=retval:s32,duration noclones'
	mixed_work 20
	for name in a b c; do
		between "$(rows $name | total count)" 20 999999999
	done
	kconfig LTO_CLANG || has "$(rows c | pick target)" 'vfs_write ksys_pwrite64|vfs_write ksys_write'
	cat "$WC/callers" > seen
	file_lacks seen "$TRAMPOLINES"
}

test_a_sleep_lasts_as_long_as_it_asked() {
	need_arguments_of_any_function
	load_for_returns
	probe 'hrtimer_nanosleep name=p value=duration,arg1:u64 comm=usleep'
	/bin/usleep 30000
	same "$(rows p | field count) $(rows p | field sum2)" '1 30000000'
	between "$(rows p | field sum)" 30000000 3600000000000
}
