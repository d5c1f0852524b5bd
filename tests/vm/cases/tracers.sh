# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Stacks stay right, with no tracer's frame, whoever else is tracing.

CHAIN='^wc_target;wc_inner;wc_middle;wc_outer;chain;[a-z_;]*;vfs_write;[a-zA-Z0-9_;. ()]*$'

check_chain() {
	has "$(stack_after chain 3)" "$CHAIN"
	same "$(rows p | pick count)" '3 wc_inner'
	lacks "$(rows p)" 'trace[a-z_]*\+|trampoline|return_to_handler|kprobe'
}

# The kernel's kprobe events refuse a function that ftrace cannot trace.
events_can_reach() { [ "$HOOK" != kprobe ] || ! kconfig FUNCTION_TRACER; }

shares_the_target() {
	probe "$TARGET stack"
	check_chain
	echo 1 > "$TRACEFS/events/wc_calls/enable"
	if events_can_reach; then kprobe_events 'p wc_target'; fi
	if [ "$HOOK" != kprobe ] && kconfig FUNCTION_TRACER; then
		echo wc_target > "$TRACEFS/set_ftrace_filter"
		echo function > "$TRACEFS/current_tracer"
	fi
	check_chain
	echo nop > "$TRACEFS/current_tracer"
	echo 0 > "$TRACEFS/events/wc_calls/enable"
	if events_can_reach; then end_kprobe_events; fi
}
test_someone_else_on_the_same_target() {
	need_kprobe_events
	each_hook shares_the_target
}

under_function_graph() {
	printf '%s\n' vfs_write kernfs_fop_write_iter > "$TRACEFS/set_ftrace_filter"
	[ "$HOOK" = kprobe ] || echo ':mod:wc_calls' >> "$TRACEFS/set_ftrace_filter"
	echo function_graph > "$TRACEFS/current_tracer"
	probe "$TARGET stack"
	check_chain
	has "$(stack_after tail)" '^wc_target;wc_leaver \(tail\);wc_calls_leaver;.*;vfs_write;'
	has "$(stack_after hardirq)" '^wc_target;wc_in_hardirq;.*;wc_spinner;wc_spinner_caller;.*;vfs_write;'
	echo nop > "$TRACEFS/current_tracer"
}
test_under_function_graph() {
	kconfig FUNCTION_GRAPH_TRACER || skip 'this kernel has no function_graph'
	each_hook under_function_graph
}

under_kretprobes() {
	probe "$TARGET stack"
	if ! events_can_reach; then
		kprobe_events 'r vfs_write'
		if sees_past_kretprobes; then check_chain; fi
	elif sees_past_kretprobes; then
		kprobe_events 'r wc_target' 'r wc_middle' 'r wc_leaver' 'r vfs_write'
		check_chain
		has "$(stack_after tail)" '^wc_target;wc_leaver \(tail\);wc_calls_leaver;.*;vfs_write;ksys'
	else
		kprobe_events 'r wc_middle'
		same "$(stack_after chain 1)" 'wc_target;wc_inner;wc_middle;?'
	fi
	end_kprobe_events
}
test_under_kretprobes() {
	need_kprobe_events
	each_hook under_kretprobes
}

kprobe_is() { grep wc_target /sys/kernel/debug/kprobes/list | grep -q "$1"; }

both_kinds_of_kprobe() {
	probe "$TARGET stack"
	eventually kprobe_is OPTIMIZED
	check_chain
	echo 0 > /proc/sys/debug/kprobes-optimization
	lacks "$(cat /sys/kernel/debug/kprobes/list)" OPTIMIZED
	stack_after chain 3 > seen
	echo 1 > /proc/sys/debug/kprobes-optimization
	has "$(cat seen)" "$CHAIN"
}
test_optimised_and_int3_kprobes() {
	kconfig OPTPROBES || skip 'this kernel does not optimise kprobes'
	load
	through kprobe both_kinds_of_kprobe
}

bpf_is_ready() { grep -q ready "$1"; }

# bpf_stacks NAME: run a BPF program that reads the clock, and print what called the helper.
bpf_stacks() {
	host bpftrace -e "BEGIN { printf(\"ready\\n\"); } tracepoint:wc_calls:$1 { @[$2] = nsecs; }" > "out$2" &
	eventually bpf_is_ready "out$2"
	echo clear > "$WC/callers"
	eventually bpf_has_run
	grep -o 'bpf_prog_[0-9a-f]*_wc_hit' /proc/kallsyms
	# It acts on a gentler signal only if that comes while it waits for events.
	killall -KILL bpftrace
	wait
}

bpf_has_run() { run chain 1; rows p | grep -q wc_target; }

test_a_bpf_program_never_gets_the_name_of_the_last_one() {
	local round name

	[ "$KERNEL" = x86-6.12 ] || skip 'bpftrace is run on x86-6.12 alone'
	echo 1 > /proc/sys/net/core/bpf_jit_kallsyms
	load
	fixture wc_calls
	probe 'bpf_ktime_get_boot_ns name=p stack'
	for round in 1 2; do
		name=$(bpf_stacks wc_hit $round | head -n 1)
		has "$(rows p | stacks)" ";$name;.*;wc_target;wc_inner;.*;vfs_write;"
		echo "$name" >> names
	done
	same "$(sort -u names | wc -l)" 2
}
