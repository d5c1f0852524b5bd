# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The books balance, whatever is full.

counts_exactly() {
	local cpu

	probe "$TARGET stack"
	for cpu in $(cpus); do
		(on_cpu "$cpu" chain 5000; on_cpu "$cpu" paths 512 9; on_cpu "$cpu" hardirq) &
	done
	wait
	same "$(rows p | total count) $(stat_of p lost) $(stat_of p overflow)" "$(target_calls) 0 0"
	same "$(rows p | grep caller=wc_inner | total count)" $((5000 * $(nproc)))
	same "$(rows p | grep caller=wc_left | field count | sort -u)" "$(nproc)"
}
test_counts_are_exact_from_several_cpus_at_once() { each_hook counts_exactly; }

test_sums_are_exact_from_several_cpus_at_once() {
	local cpu

	load
	fixture wc_calls
	probe 'wc_target name=p value=arg1:s32'
	for cpu in $(cpus); do on_cpu "$cpu" chain 10000 1 1 & done
	wait
	same "$(rows p | pick sum min max)" "$((50005000 * $(nproc))) 1 10000 wc_inner"
}

test_a_full_table_of_keys_overflows_and_recovers() {
	load keys=32
	fixture wc_calls
	probe 'wc_target name=p by=value value=arg1:s32'
	run chain 100 1 1
	same "$(rows p | total count) $(rows p | total sum)" '100 5050'
	has "$(rows p)" ' count=68 .* overflow=1 caller=\?$'
	probe -p
	probe 'wc_target name=p stack'
	run paths 4 2
	same "$(rows p | wc -l) $(stat_of p overflow)" '4 0'
}

test_a_full_site_cache_is_only_slower() {
	load sites=16
	fixture wc_calls
	probe 'vfs_read stack'
	cat /proc/version "$WC/stats" > /dev/null
	probe 'wc_target name=p stack'
	run paths 1 1
	same "$(stat_of sites used)" 16
	has "$(stack_after tail_deep)" '^wc_target;wc_stayer;wc_leaver_to_stayer \(tail\);wc_calls_deep;.*;vfs_write;'
}

test_with_no_room_for_names_an_event_still_has_them() {
	local before

	# With no room for a row either, the reserve of names is left alone.
	load symbols=16 keys=16
	fixture wc_calls
	enable_event call
	probe 'wc_target name=p stack emit skip=wc_inner'
	run paths 32 5
	events call > /dev/null
	before=$(stat_of p overflow)
	run chain 1
	run tail
	events call > seen
	same "$(pick < seen)" 'wc_leaver (tail), wc_middle'
	has "$(stacks < seen)" '^wc_target;wc_inner;wc_middle;wc_outer;chain;.*;vfs_write;'
	same "$(stat_of p overflow)" $((before + 2))
}

test_the_names_of_past_probes_make_room_for_new_ones() {
	load symbols=64 probes=-freq-qos
	fixture wc_calls
	probe 'wc_target name=p stack skip=wc_inner'
	run chain 1
	probe 'kmem:kmem_cache_alloc name=filler stack'
	mixed_work 2
	# On old kernels, that alone has too few callers to use up the reserve of names.
	mkdir mounted
	mount -t tmpfs none mounted
	umount mounted
	between "$(stat_of filler overflow)" 1 99999999
	probe -filler
	between "$(stat_of symbols used)" 8 40
	run chain 1
	run tail
	run realigned
	same "$(rows p | pick count)" '1 wc_leaver (tail), 1 wc_realigned, 2 wc_middle'
}

# As it starts, the frequency watch asks for each CPU's policy from inside a hit.
test_our_own_calls_are_lost_and_say_so() {
	load probes=-freq-qos
	probe 'cpufreq_cpu_get_raw name=p'
	probe watch freq-qos
	same "$(stat_of p lost_recursion)" "$(nproc)"
	# The census makes the same call outside a hit, where it is counted.
	same "$(rows p | grep -c wc_policies_init)" 0
}

test_the_default_sizes_keep_to_the_budget() {
	local before after

	if kconfig KASAN_GENERIC; then skip 'KASAN has memory of its own for ours'; fi
	before=$(used_kb)
	load
	probe vfs_read
	after=$(used_kb)
	between $((after - before)) 1024 $((8192 + 512 * $(nproc)))
	between $(($(field memory < "$WC/stats") / 1024)) 1024 $((8192 + 512 * $(nproc)))
}
