# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The memory watch: what is live is what leaked.

start() { start_watch memory "$@"; }

# live CALLER: its objects and bytes.
live() {
	if holders memory | grep "caller=$1[+ ]" > live; then
		echo "$(wc -l < live) $(total value < live)"
	else
		echo 0 0
	fi
}

test_a_leak_is_live_by_caller_through_wrappers() {
	start
	run leak 100 200
	run copy 10 128
	run tidy 50 64
	same "$(live wc_leaker), $(live wc_copier), $(live wc_tidy)" \
		"100 $(slab_bytes 256 100), 10 $(slab_bytes 128 10), 0 0"
	same "$(totals memory | grep caller=wc_tidy | field holds)" 50
	run free
	same "$(live wc_leaker), $(live wc_copier)" '0 0, 0 0'
}

test_what_an_unloaded_module_left_stands_out_even_once_it_is_back() {
	local each kept

	start
	need_hook kretprobe
	fixture wc_leaky
	run take 1000000
	each="pages 32768, percpu $((512 * ($(cut -d - -f 2 /sys/devices/system/cpu/possible) + 1))), vmalloc 1003520"
	same "$(memory_of caller=wc_take_each), $(memory_of unloaded=1)" "$each, none"
	kept=$(cat /sys/module/wc_leaky/parameters/kept)
	rmmod wc_leaky
	same "$(memory_of 'unloaded=1.*caller=wc_take_each')" "$each"
	fixture wc_leaky
	run take 1000000
	holders memory | grep 'object=slab.*caller=wc_take_each' > slab
	same "$(memory_of unloaded=1), $((2 * $(grep -c unloaded=1 slab)))" "$each, $(wc -l < slab)"
	run free
	echo "$kept" > /sys/module/wc_leaky/parameters/kept
	run free
	same "$(live wc_take_each)" '0 0'
}

# The fixture has five ways to record a buffer's pages, and one page that is no part of it.
test_a_dma_buf_takes_the_place_of_its_pages() {
	local layout held

	start
	need_hook kretprobe
	kconfig DMA_SHARED_BUFFER || skip 'this kernel has no dma-buf'
	fixture wc_leaky_buffers
	for layout in 0 1 2 3 4; do
		if [ $layout = 4 ] && linux_before 5.13; then continue; fi
		run export $layout
		held=$(memory_of caller=wc_exporter)
		run put
		same "$layout: $held; $(live wc_exporter)" "$layout: dma-buf 1228800, pages 4096; 0 0"
	done
}

test_bulk_allocation_and_freeing() {
	start
	need_hook kretprobe
	run bulk
	# As asked for, or as laid out: MTE rounds an object up to 16 bytes.
	has "$(live wc_bulk_user)" "^16 (3200|$((16 * $(cat /sys/kernel/slab/wc_cache/slab_size))))\$"
	run bulk_free
	same "$(live wc_bulk_user)" '0 0'
}

test_a_large_kmalloc_counts_once() {
	start comm=leaker
	enable_event hold
	as_task leaker leak 10 20000
	same "$(live wc_leaker) $(totals memory | grep caller=wc_leaker | field holds)" '10 327680 10'
	same "$(events hold | grep -c caller=wc_leaker) $(stat_of memory missed_releases)" '10 0'
}

test_kfree_rcu_ends_a_hold_at_once_and_only_once() {
	start
	enable_event hold
	run rcu 500 64
	same "$(live wc_rcu_user) $(totals memory | grep caller=wc_rcu_user | field holds)" '0 0 500'
	same "$(events hold | grep -c 'action=release .*caller=wc_rcu_user')" 500
	# A shrinker makes the kernel free them too.
	echo 2 > /proc/sys/vm/drop_caches
	sleep 1
	same "$(totals memory | grep -E 'caller=kv?free_rcu' | pick_or_none stray)" none
}

test_call_rcu_hides_only_what_its_callback_frees() {
	start
	run callback 500 64
	same "$(live wc_callback_user)" '0 0'
	run callback 20 128 1
	same "$(live wc_callback_user)" "20 $(slab_bytes 128 20)"
}

test_our_own_allocations_are_left_out() {
	start stack
	probe watch blocked stack
	probe wc_open name=p stack
	cat "$WC/callers" "$WC/totals" "$WC/holders" > /dev/null
	probe -p
	# Opening a file of ours allocates what opening any other does, and kmemleak has its records.
	totals memory | grep -vE ' holds=0 |seq_open|single_open|seq_read|kmemleak_alloc' > rows
	file_lacks rows '\[whocalled\]'
	same "$(stat_of memory missed_releases) $(stat_of memory exact)" '0 1'
}

# What the network stack may keep for reuse is 64 buffers on each CPU.
few_buffers() {
	[ "$(grep -cE 'caller=[a-z_]*(skb|kmalloc_reserve|sk_prot_alloc|sock_alloc)' "$WC/holders")" \
		-le $((64 * $(nproc))) ]
}

test_loopback_traffic_leaves_no_false_leak() {
	start
	mixed_work 300
	between "$(totals memory | grep -E 'caller=[a-z_]*(skb|kmalloc_reserve)' | total holds)" 1500 999999
	eventually few_buffers
	same "$(stat_of memory lost) $(stat_of memory missed_releases)" '0 0'
}

test_past_its_size_it_counts_what_it_could_not_track() {
	local each=1

	start size=100 comm=leaker
	as_task leaker leak 300 64
	# kmemleak allocates an object of its own for each, in the same task.
	if kconfig DEBUG_KMEMLEAK; then each=2; fi
	between "$(live wc_leaker | cut -d ' ' -f 1)" $((50 / each)) 100
	between "$(stat_of memory lost_full)" $((300 - $(wc -l < live))) $((400 * each))
	same "$(stat_of memory exact)" 0
}
