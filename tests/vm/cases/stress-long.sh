# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The long forms of stress.sh.

test_probing_all_that_we_call() { probes_what_we_call 99; }
test_probing_every_tracepoint() { probes_tracepoints .; }

test_probing_every_function() {
	kconfig DYNAMIC_FTRACE || skip 'there are too many functions for kprobes'
	probes_functions '_*' '[a-c]*' '[d-h]*' '[i-o]*' '[p-r]*' '[s-t]*' '[u-z]*'
}

test_changes_from_several_processes_at_once() { changes_from_several_processes 25; }
test_every_cpu_still_counts_after_hotplug() { survives_hotplug 5; }

test_every_cpu_still_counts_after_suspend() {
	[ -e /sys/power/pm_test ] || skip 'this kernel has no pm_test'
	grep -q deep /sys/power/mem_sleep || skip 'this machine has no suspend that stops its CPUs'
	probe_each_kind
	echo 1 > /sys/module/suspend/parameters/pm_test_delay
	echo deep > /sys/power/mem_sleep
	echo processors > /sys/power/pm_test
	echo mem > /sys/power/state
	echo none > /sys/power/pm_test
	has "$(dmesg)" 'Enabling non-boot CPUs'
	counts_on_every_cpu
}

test_each_allocation_for_a_line_failing_in_turn() {
	adds_with_failing_allocations 'wc_split stack skip=a cpu=0 name=x' 'watch wakeup size=16' \
		'wc_calls:wc_hit value=value name=x' 'watch memory size=16'
}

unload() { [ ! -e "$WC" ] || rmmod whocalled; }

test_each_allocation_at_load_failing_in_turn() {
	AFTER_EACH=unload fails_each_allocation insmod /modules/whocalled.ko 'sites=16 symbols=16 keys=16 probes=-freq-qos'
}

test_perf_and_bpftrace_on_the_same_targets() {
	local kind

	[ "$KERNEL" = x86-6.12 ] || skip 'the peers are run on x86-6.12 alone'
	probe_each_kind
	echo 'perf stat -e wc_calls:wc_hit -x , -o perf.txt sh calls' > both
	echo 'echo chain 50 > /sys/module/wc_calls/parameters/run' > calls
	host bpftrace -e 'kprobe:wc_target, tracepoint:wc_calls:wc_hit { @ = count(); }' \
		-c '/bin/sh both' > bpf.txt
	has "$(cat perf.txt bpf.txt | xargs)" ' 50,.*@: 100'
	for kind in $KINDS; do books_balance "$kind" 50; done
}
