# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Each call or event that the module cannot handle is counted in stats, under its reason.

# counters NAME KEY...: "KEY=VALUE" for each, from one reading of stats.
counters() {
	local key

	stats_row "$1" > row
	shift
	for key; do echo "$key=$(field "$key" < row)"; done | xargs
}

# start HOOK FIXTURE: that fixture's wc_target gets that hook. Commands go to wc_nested.
start() {
	kconfig KPROBES || skip 'the fixture needs a kprobe of its own'
	load probes=-freq-qos
	need_hook "$1"
	fixture "$2"
	CALLS=/sys/module/$2/parameters/calls
	fixture wc_nested
}

# No test here calls wc_left, so nothing is released.
WATCH='watch w acquire=wc_target release=wc_left key=arg1:s32'

test_a_probe_counts_a_kprobe_inside_another_as_missed() {
	start kprobe wc_calls_notrace
	probe 'wc_target name=p'
	FIXTURE=wc_calls_notrace run chain 3
	run in_kprobe 7
	same "$(cat "$CALLS")" 10
	same "$(counters p hook hits counted lost lost_missed)" 'hook=kprobe hits=10 counted=3 lost=7 lost_missed=7'

	# The kernel keeps one running total for the kprobe, which the two probes now share.
	probe 'wc_target name=later'
	run in_kprobe 2
	same "$(stat_of p lost_missed) $(stat_of later lost_missed)" '9 2'
	run in_kprobe 4
	echo clear p > "$WC/callers"
	run in_kprobe 1
	same "$(stat_of p lost_missed) $(stat_of later lost_missed)" '1 7'
}

# Before Linux 5.14 the kernel counts a fault in one handler as a miss of every kprobe there.
test_one_probes_bad_pointer_is_no_miss_of_another() {
	load probes=-freq-qos
	need_hook kretprobe
	fixture wc_strings
	probe 'wc_named name=reader if=arg1:str==x value=duration'
	probe 'wc_named name=other value=duration'
	# The string runs into an unmapped page.
	run edge 3 0
	stats_say reader 'hits=1 lost_fault=1 lost_missed=0'
	stats_say other 'hits=1 counted=1 lost=0'
}

test_ftrace_cannot_be_switched_off_under_a_kretprobe() {
	local switch=/proc/sys/kernel/ftrace_enabled

	kconfig KPROBES_ON_FTRACE || skip "this kernel's kprobes do not rely on ftrace"
	load probes=-freq-qos
	need_hook ftrace
	fixture wc_calls
	echo 0 > $switch
	(refused EBUSY ftrace_enabled 'wc_target name=p value=duration') && : > was_refused
	echo 1 > $switch
	test -e was_refused
	probe 'wc_target name=p value=duration'
	probe 'wc_inner name=entry'
	probe -entry
	echo 0 > $switch || :
	run chain 3
	set -- "$(cat $switch)"
	echo 1 > $switch
	same "$1 $(counters p exact counted)" '1 exact=1 counted=3'
	probe -p
	echo 0 > $switch
	echo 1 > $switch
}

test_a_later_module_that_cannot_be_hooked_makes_the_probe_inexact() {
	load probes=-freq-qos
	need_hook kretprobe
	fixture wc_strings
	# With so many calls there is room for one function, and wc_calls brings a second match.
	probe 'wc_[nt]a[mr][eg][de]* name=p value=duration calls=131073'
	stats_say p 'exact=1 attached=1'
	fixture wc_calls
	stats_say p 'exact=0 attached=1'
}

test_ftrace_misses_nothing_inside_a_kprobe() {
	start ftrace wc_calls
	probe 'wc_target name=p'
	run in_kprobe 7
	same "$(counters p hook hits counted lost)" 'hook=ftrace hits=7 counted=7 lost=0'
}

test_a_watch_that_missed_a_kprobe_is_not_exact() {
	start kprobe wc_calls_notrace
	probe "$WATCH"
	FIXTURE=wc_calls_notrace run chain 3 100 1
	same "$(counters w exact live lost)" 'exact=1 live=3 lost=0'
	run in_kprobe 7
	same "$(cat "$CALLS")" 10
	same "$(counters w exact live hits lost lost_missed)" 'exact=0 live=3 hits=10 lost=7 lost_missed=7'
}

test_a_watch_that_missed_a_kretprobe_is_not_exact() {
	start kretprobe wc_calls
	need_watch clk
	probe watch clk
	same "$(counters clk exact lost)" 'exact=1 lost=0'
	run clk_in_kprobe 5
	same "$(counters clk exact lost lost_missed)" 'exact=0 lost=5 lost_missed=5'
	run clk_in_kprobe 1
	same "$(stat_of clk lost_missed)" 6
}

test_an_nmi_that_finds_the_watch_locked_is_lost_as_busy() {
	[ "$ARCH" = x86 ] || skip "a breakpoint is not an NMI on $ARCH"
	start ftrace wc_calls
	probe "$WATCH"
	# The same breakpoint loses nothing while the lock is free.
	run in_kprobe 2
	same "$(counters w exact live hits lost)" 'exact=1 live=2 hits=2 lost=0'
	probe -w
	probe "$WATCH"
	run under_lock 3
	same "$(cat "$CALLS")" $((2 + 2 * 3))
	same "$(counters w exact live hits lost lost_busy)" 'exact=0 live=3 hits=6 lost=3 lost_busy=3'
	same "$(holders w | pick object)" '1 under_lock, 2 under_lock, 3 under_lock'
}

# Probes that go through perf: p on the fixture's event, and other on one of the kernel's.
start_perf() {
	load probes=-freq-qos
	need_hook perf
	if kconfig BPF_EVENTS; then need_hook kprobe; fi
	fixture wc_calls
	probe 'wc_calls:wc_hit name=p value=value'
	probe 'sched:sched_process_fork name=other value=child_pid'
}

test_a_probe_on_a_field_is_exact_and_agrees_with_the_kernels_trace() {
	local cpu event="$TRACEFS/events/wc_calls/wc_hit"

	start_perf
	: > "$TRACEFS/trace"
	echo 1 > "$event/enable"
	for cpu in $(cpus); do on_cpu "$cpu" chain 500 & done
	wait
	echo 0 > "$event/enable"
	same "$(counters p hook exact counted lost gaps)" \
		"hook=perf exact=1 counted=$(grep -c ' wc_hit: ' "$TRACEFS/trace") lost=0 gaps=0"
	same "$(stat_of p counted)" $((500 * $(nproc)))
}

test_a_bpf_program_that_came_and_went_leaves_its_event_not_exact() {
	kconfig BPF_EVENTS || skip 'this kernel has no BPF programs for events'
	start_perf
	set -- "$(cat "$TRACEFS/events/wc_calls/wc_hit/id")"
	run chain 3
	hide_event "$1" sh -c "$(script 'chain 5')"
	same "$(counters p exact counted) $(counters other exact)" 'exact=0 counted=3 exact=1'
	hide_event "$1" sh -c "echo clear > $WC/callers"
	same "$(counters p exact) $(counters other exact)" 'exact=0 exact=1'
	echo clear > "$WC/callers"
	run chain 2
	same "$(counters p exact counted)" 'exact=1 counted=2'
}

is_exact_afresh() { echo clear > "$WC/callers" && [ "$(stat_of p exact)" = 1 ]; }

test_a_cpu_that_goes_or_comes_is_a_gap_for_perf() {
	kconfig HOTPLUG_CPU || skip 'this kernel has no CPU hotplug'
	start_perf
	echo 0 > /sys/devices/system/cpu/cpu1/online
	counters p exact gaps > down
	echo 1 > /sys/devices/system/cpu/cpu1/online
	same "$(cat down), $(counters p exact gaps)" 'exact=0 gaps=1, exact=0 gaps=2'
	eventually is_exact_afresh
	on_cpu 1 chain 3
	same "$(counters p exact counted)" 'exact=1 counted=3'
}

test_an_event_that_can_nest_inside_perf_is_not_exact() {
	[ -e "$TRACEFS/events/exceptions/page_fault_kernel" ] || skip 'this kernel has no events for page faults'
	start_perf
	probe 'exceptions:page_fault_kernel name=kernel value=error_code'
	probe 'exceptions:page_fault_user name=user value=error_code'
	same "$(stat_of kernel exact) $(stat_of user exact)" '0 1'
}

test_every_limit_has_a_track() {
	fixture wc_holds
	load
	enable_event limit_value
	run limits 300
	same "$(counters freq-qos exact lost unsent)" 'exact=1 lost=0 unsent=0'
	same "$(events limit_value | grep -c 'track=freq-qos:wc_limit.* value=500000$')" 300
}

test_a_watch_that_missed_a_call_names_nobody_from_before_it() {
	start kretprobe wc_calls
	need_watch clk
	fixture wc_holds
	probe watch clk
	run clk_on 0
	FIXTURE=wc_nested run clk_in_kprobe 1
	run clk_on_too 1
	same "$(holders clk | grep 'object=wc_clock ' | pick value unexplained)" '2 1 ?'
	run clk_on_too 1
	same "$(holders clk | grep 'object=wc_clock ' | pick value unexplained)" '1 - wc_clk_on_too, 2 1 ?'
}

warns_of_tracing_without_rcu() {
	if kconfig PROVE_RCU || kconfig FTRACE_VALIDATE_RCU_IS_WATCHING; then return; fi
	# These versions have that check with no option for it.
	kconfig ARCH_WANTS_NO_INSTR && ! linux_before 6.3 && linux_before 6.10
}

test_a_hit_where_rcu_is_not_watching_is_counted_and_unsent() {
	kconfig CPU_IDLE || skip 'this kernel has no cpuidle'
	reads /sys/devices/system/cpu/cpuidle/current_driver none || skip 'this machine has a cpuidle driver of its own'
	if warns_of_tracing_without_rcu; then skip 'this kernel warns of tracing where RCU is not watching'; fi
	load probes=-freq-qos
	# A breakpoint would make RCU watch.
	need_hook ftrace
	fixture wc_idle
	enable_event call
	probe 'wc_idle_target name=p emit'
	run awake
	run idle 5
	same "$(counters p hook hits counted lost unsent)" 'hook=ftrace hits=6 counted=6 lost=0 unsent=5'
	# Naming a caller in a module takes RCU too.
	same "$(rows p | pick count)" '1 wc_awake, 5 ?'
	same "$(events call | pick)" wc_awake
}
