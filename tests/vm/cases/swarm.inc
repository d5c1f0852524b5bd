# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Probes on very many targets at once.

# survives OPTIONS: the targets on standard input, all at once, under load. Those that
# cannot be traced may be refused. A probe on the fixture must still see every hit.
survives() {
	local before target added=0

	if kconfig KASAN_GENERIC && [ -z "$ICOUNT" ]; then
		skip 'a tick would outlast its period here, unless the guest runs with --icount'
	fi
	before=$(target_calls)
	probe 'wc_target name=p stack'
	exec 4>> "$WC/probes"
	while read -r target; do
		if echo "$target $1 temp" 2> /dev/null >&4; then
			added=$((added + 1))
		else
			has "$(tail -n 1 "$WC/errors")" 'be traced|no function matches|not a tracepoint'
		fi
	done
	between $added 1 1024
	mixed_work 2
	run chain 20
	run hardirq
	exec 4>&-
	books_balance p $(($(target_calls) - before))
	probe -p
}

# What a hit calls, and what calls a hit.
OUR_CALLEES='*spin_*lock* rcu_*watching rcu_read_* __rcu_read_* preempt_count_* __asan_* *sprint_symbol*
	vsnprintf* mem[cms]* str[clns]* jhash* copy_from_kernel_nofault* unwind_* __unwind_start
	stack_trace_* ktime_get* *ring_buffer_* trace_event_* *kmalloc* kmem_cache_* kfree schedule*
	try_to_wake_up *printk* irq_e* *softirq* glob_match* do_idle *cpuidle* module_*lookup*'

probes_what_we_call() {
	local batch size=99

	# With KASAN, breakpoints on all of them at once make a tick outlast its period.
	if kconfig KASAN_GENERIC && ! kconfig DYNAMIC_FTRACE; then size=4; fi
	load
	fixture wc_calls
	enable_event call
	probe watch memory
	probe watch blocked
	echo "$OUR_CALLEES" | tr -s ' \t' '\n' | head -n "$1" |
		awk -v size=$size '{ print > ("batch." int((NR - 1) / size)) }'
	for batch in batch.*; do survives 'stack emit' < "$batch"; done
}

all_tracepoints() { grep -v '^whocalled:\|^syscalls:' "$TRACEFS/available_events"; }

# probes_tracepoints REGEX: those that match, 500 at a time.
probes_tracepoints() {
	local batch

	load
	fixture wc_calls
	all_tracepoints | grep -E "$1" | awk '{ print > ("batch." int(NR / 500)) }'
	for batch in batch.*; do survives stack < "$batch"; done
}

# probes_functions GLOB...: each in turn.
probes_functions() {
	local glob

	load
	fixture wc_calls
	for glob; do
		echo "$glob" > targets
		survives stack < targets
	done
}
