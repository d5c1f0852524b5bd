# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# What could hang or crash the machine, and does not.

# refuses_those_it_has REASON FUNCTION...: there must be at least one in this kernel.
refuses_those_it_has() {
	local reason="$1" name tried=0

	shift
	if have_hook ftrace; then reason='keeps its tracers out'; fi
	for name; do
		# It may have been inlined, or have an ftrace site and need no kprobe.
		if echo "$name" 2> /dev/null >> "$WC/probes"; then
			same "$name $(stat_of "$name" hook)" "$name ftrace"
			continue
		fi
		if text_matches "$(tail -n 1 "$WC/errors")" 'no function matches'; then continue; fi
		refused EINVAL "$name cannot be traced: .*$reason" "$name"
		tried=$((tried + 1))
	done
	between $tried 1 99
}

start_with_kprobes() {
	load
	need_hook kprobe
}

test_no_kprobe_goes_where_a_cpu_is_starting() {
	start_with_kprobes
	refuses_those_it_has 'while a CPU starts' native_write_cr4 early_setup_idt verify_cpu finalise_el2 \
		set_cpu_boot_mode_flag __secondary_switched cpu_do_resume secondary_start_kernel
}

test_globs_over_startup_code_survive_hotplug() {
	start_with_kprobes
	printf '%s\n' 'fina*' '__secondary*' 'secondary_*' 'set_cpu_*' 'native_write_*' 'early_setup_*' > globs
	offer_all globs mixed_work 1
	has "$(cat verdicts)" accepted
	same "$(cat /sys/devices/system/cpu/online)" "$(cat /sys/devices/system/cpu/present)"
}

test_no_kprobe_goes_in_a_breakpoints_own_handling() {
	start_with_kprobes
	set -- aggr_pre_handler
	# Link-time optimisation inlines these into the handler, and then their own copies are safe.
	kconfig LTO_CLANG || set -- "$@" get_kprobe kprobes_inc_nmissed_count
	if kconfig PROVE_RCU || have_hook ftrace; then set -- "$@" rcu_is_watching preempt_count; fi
	refuses_those_it_has 'would recurse' "$@"
}

test_no_kprobe_goes_in_lockdep_or_the_unwinder_that_it_calls() {
	kconfig PROVE_LOCKING || skip 'this kernel has no lockdep'
	start_with_kprobes
	refuses_those_it_has 'would recurse' mark_lock mark_held_locks lockdep_hardirqs_on_prepare save_trace
	# With the function tracer, these have ftrace sites.
	have_hook ftrace ||
		refuses_those_it_has 'would recurse' stack_trace_save arch_stack_walk stack_trace_consume_entry
}

test_everyday_functions_can_still_be_probed() {
	local name

	load
	have_hook ftrace || need_hook kprobe
	for name in vfs_read schedule try_to_wake_up kfree mutex_unlock queue_work_on freq_qos_update_request \
			do_exit cpufreq_cpu_get_raw; do
		probe "$name"
	done
	mixed_work 1
	between "$(stat_of vfs_read counted)" 1 99999999
}

# takes CPU CONTEXT TAKEN MICROSECONDS
takes() {
	on_cpu "$1" take "$2"
	same "$(cd /sys/module/wc_lock/parameters && cat taken waited_us | xargs)" "$3 $4"
}

test_a_hit_gives_up_on_a_lock_whose_holder_has_stopped() {
	local plain=0 panic=1 nmi=2 context

	[ "$(nproc)" -gt 1 ] || skip 'this takes two CPUs'
	fixture wc_lock
	for context in $panic $nmi $plain; do
		takes 0 $plain 1 0
		takes 0 "$context" 0 0
		takes 1 "$context" 0 $((context == plain ? 1000000 : 10000))
		# Nobody waits for that holder again.
		takes 1 $plain 0 0
		run release
	done
	takes 1 $plain 1 0
}

test_a_waiter_has_the_lock_before_its_holder_has_it_again() {
	[ "$ARCH" = x86 ] || skip 'here the host can stop a waiter for so long that it loses its turn'
	[ "$(nproc)" -gt 1 ] || skip 'this takes two CPUs'
	fixture wc_lock
	move_to 0
	on_cpu 1 wait &
	on_cpu 0 hog
	wait $!
	same "$(cd /sys/module/wc_lock/parameters && cat taken turns_between | xargs)" '1 1'
}

test_the_wakeup_watch_does_not_follow_a_source_that_is_being_freed() {
	[ "$(nproc)" -gt 1 ] || skip 'this takes two CPUs'
	start_with_kprobes
	need_watch wakeup
	fixture wc_detach
	probe watch wakeup
	probe pm_relax
	move_to 0
	on_cpu 0 relax &
	on_cpu 1 detach
	wait $!
	same "$(rows pm_relax | pick count)" '1 relax'
}

test_a_walk_does_only_so_much_decoding_and_the_next_goes_on() {
	load
	fixture wc_long
	probe 'wc_long_bottom name=p stack=18'
	has "$(stack_after call)" '^wc_long_bottom;wc_long_leaver_1 \(tail\);wc_long_1;.*;wc_long_[3-7];\?$'
	has "$(stack_after call)" "^wc_long_bottom$(seq 8 | sed 's/.*/;wc_long_leaver_& .tail.;wc_long_[a-z0-9]+/' | tr -d '\n');call$"
}

test_with_no_way_to_read_arguments_a_watch_is_refused() {
	case $MODULE_VARIABLES in
	*arguments*) ;;
	*) skip 'this build can read arguments' ;;
	esac
	load
	refused EOPNOTSUPP 'arguments, which cannot be read' watch cpu-latency
	refused EOPNOTSUPP 'arguments, which cannot be read' watch runtime-pm
	refused EOPNOTSUPP 'arg1 cannot be read' vfs_read value=arg1:u64
	lacks "$(grep '^unwinder=' "$WC/stats")" cpu-latency
	probe watch blocked
}
