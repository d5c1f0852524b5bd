# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The short forms of what stress-long.sh, endurance.sh and allocations.sh do at length.

test_loading_and_unloading_under_load() { loads_and_unloads 3; }
test_changes_from_several_processes_at_once() { changes_from_several_processes 3; }
test_names_are_freed_while_hits_go_on() { sweeps_under_load 2; }
test_memory_stays_flat() { soaks 1; }
test_every_cpu_still_counts_after_hotplug() { survives_hotplug 1; }
test_a_failed_allocation_refuses_the_line() { adds_with_failing_allocations 'wc_target skip=a name=x'; }

test_unloading_while_files_are_being_read() {
	local file

	load
	fixture wc_calls
	exec 5< "$WC/callers" 6< "$WC/holders" 7< "$WC/totals"
	probe wc_target
	run chain 1
	for file in 5 6 7; do dd bs=5 count=1 <&$file 2> /dev/null; done
	rmmod whocalled
	if cat <&5 > /dev/null 2>&1; then fail 'read from a module that has gone'; fi
	run chain 1
}

test_a_full_ring_buffer_loses_events_and_no_counts() {
	local size

	load
	fixture wc_calls
	size=$(sed 's/.*: //; s/)//' "$TRACEFS/buffer_size_kb")
	echo 8 > "$TRACEFS/buffer_size_kb"
	enable_event call
	probe 'wc_target name=p emit stack'
	run chain 2000
	echo "$size" > "$TRACEFS/buffer_size_kb"
	between "$(events call | wc -l)" 1 1000
	books_balance p 2000
}

test_perf_and_bpftrace_on_the_same_targets() {
	local kind

	[ "$KERNEL" = x86-6.12 ] || skip 'the peers are run on x86-6.12 alone'
	probe_each_kind
	script 'chain 50' > calls
	host perf stat -e wc_calls:wc_hit -x , -o perf.txt sh calls
	has "$(cat perf.txt)" '^50,'
	for kind in $KINDS; do books_balance "$kind" 50; done

	has "$(host bpftrace -e 'kprobe:wc_target, tracepoint:wc_calls:wc_hit { @ = count(); }' \
		-c '/bin/sh calls')" '@: 100'
	books_balance function 100
	books_balance tracepoint 100
	# A BPF program may hide a hit from every perf counter, so such a probe claims no more.
	between "$(stat_of field counted)" 50 100
	same "$(stat_of field exact)" 0
}
