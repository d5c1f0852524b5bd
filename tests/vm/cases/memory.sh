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

test_bulk_allocation_and_freeing() {
	start
	need_hook kretprobe
	run bulk
	# As asked for, or as laid out: MTE rounds an object up to 16 bytes.
	has "$(live wc_bulk_user)" "^16 (3200|$((16 * $(cat /sys/kernel/slab/wc_cache/slab_size))))\$"
	run bulk_free
	same "$(live wc_bulk_user)" '0 0'
}

all_freed() { [ "$(live "$1")" = '0 0' ]; }

test_kfree_rcu_leaves_no_false_leak() {
	start
	run rcu 500 64
	same "$(totals memory | grep caller=wc_rcu_user | field holds)" 500
	eventually all_freed wc_rcu_user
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
	same "$(stat_of memory lost)" 0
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
